predictions:
  caption: "Previsões de {model}: {response}"
  averaged: Média ponderada das previsões dos modelos
  confidence: "IC: intervalo de confiança, para a média de todas as observações com esses valores dos preditores."
  new_row: "IP: intervalo de predição, para uma nova observação."
  original: "Previsões de {model} nas unidades originais: {response}"
  medians: "Desfeita a transformação, obtém-se a mediana. IC: intervalo de confiança, para essa mediana. IP: intervalo de predição, para uma nova observação."
  smearing: "A média é corrigida para a transformação pelo método de Duan (smearing)."
  extrapolates: ‡ Fora da faixa dos dados.
  file: "As previsões para {rows} {rows:|linha|linhas} do arquivo indicado estão na pasta `predictions`, ao lado deste relatório."

holdout:
  "null": Sem preditores
  note: "Estas linhas não foram usadas em nenhum ajuste. REQM: raiz do erro quadrático médio. EAM: erro absoluto médio. Viés: média do observado menos o previsto. Um modelo útil erra menos que o modelo sem preditores."
  sampled: "A figura mostra uma amostra aleatória das {rows} linhas de teste; a tabela usa todas."
  plot: "Previsões de {model} nas linhas de teste"

findings:
  extrapolation:
    title: Extrapolação
    text: "{rows} {rows:|previsão está|previsões estão} fora da faixa observada de {variables:code}. Os dados não mostram que o modelo vale ali, e os intervalos não levam isso em conta. Mantenha `predict` dentro da faixa ou {rows:|trate-a|trate-as} como conjectura."
  holdout_unscored:
    title: Linhas de teste não avaliadas
    text: "Não foi possível avaliar {rows} de {total} linhas de teste, por valor ausente, peso zero ou nível para o qual o modelo não tem estimativa. Os erros de previsão descrevem só as demais e podem enganar se as não avaliadas forem diferentes. Preencha os valores ausentes ou escolha outro `data.holdout`."
    empty: "Nenhuma linha atende à condição de `data.holdout`, e nada mostra como o modelo se sai em linhas novas. Confira essa condição nos dados."
