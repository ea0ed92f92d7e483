confidential:
  statement: "Este relatório é confidencial. Ele não mostra identificadores, linhas individuais, valores extremos nem efeitos de grupos individuais. As contagens de 1 a 4 são ocultadas, assim como as que permitiriam obtê-las por subtração."
  absent: oculto ou ausente
  finding: Os detalhes deste achado são omitidos em um relatório confidencial.
  table: Um traço oculta uma contagem de 1 a 4, ou um número que a revelaria.
  withheld: Um traço marca um valor que se baseia em menos de cinco linhas ou eventos, ou que não pode ser estimado.
  points: Cada ponto é a média de cinco ou mais linhas.
  figure: A figura omite os valores extremos e tudo o que se baseia em menos de cinco linhas.
  read: As linhas foram lidas de {files:code} ({reading}).
  filtered: Foram mantidas só as linhas com {condition:code}.
  steps: "Foram mantidas só as linhas que atendem a estas condições: {steps}."
  step: "{name} (`{condition}`)"
  no_counts: A descrição dos dados oculta todas as suas contagens, pois delas se deduziria uma contagem menor que cinco.
  filter_missing: Se a causa forem umas poucas linhas incompletas, excluí-las em `data.filter` traz as contagens de volta.
  held_out: As linhas com {condition:code} ficaram fora de todos os ajustes, para testar as previsões.
  dropped: algumas linhas foram excluídas por valores ausentes em {columns:code}.
  fitted_exactly: algumas linhas foram excluídas, pois o efeito do seu grupo as ajustaria perfeitamente.
  analysed: linhas analisadas (algumas excluídas)
  some_rows: linhas
changes:
  data_uncounted: Os dados mudaram.
methods:
  holdout_uncounted: As previsões foram avaliadas em linhas mantidas fora de todo ajuste e seleção.
findings:
  outlier:
    confidential: "Pelo menos uma linha está mais longe do valor ajustado do que se esperaria por acaso, o que pode distorcer o ajuste. Quem tem acesso aos dados pode achá-la em uma execução não confidencial e procurar um erro de registro."
  influential:
    confidential: >-
      Pelo menos uma linha altera muito os coeficientes, e as conclusões podem depender dela. Quem tem acesso aos dados
      pode achá-la em uma execução não confidencial.
  leverage_one:
    confidential: O modelo ajusta exatamente pelo menos uma linha, qualquer que seja a sua resposta, e por isso o ajuste dessa linha não pode ser verificado.
  outlying_group:
    confidential: "Pelo menos um grupo de {grouping:code} está mais longe dos outros em {effect:code} do que se esperaria por acaso, o que infla a variância entre grupos."
  influential_group:
    confidential: >-
      Excluir um grupo de {grouping:code} alteraria muito os coeficientes, e as conclusões podem depender dele.
  rows_dropped:
    confidential: >-
      Algumas linhas foram excluídas, por valores ausentes ou porque o efeito do seu grupo as ajustaria perfeitamente.
      Os resultados descrevem as outras linhas, e podem enganar se as excluídas forem diferentes delas.
  lines_left_out:
    confidential: Algumas linhas dos dados contêm títulos, notas ou resumos de outras linhas, e foram excluídas.
  new_level:
    confidential: "Algumas linhas têm um nível de {variable:code} para o qual o modelo não tem estimativa, e ficam sem previsão. Confira a grafia ou agrupe os níveis raros em `data.derive`."
  few_events:
    confidential: >-
      O desfecho mais raro ocorre poucas vezes, e por isso as estimativas tendem a ser exageradas e os intervalos, pouco
      confiáveis.
  separation:
    confidential: >-
      Os preditores ajustam perfeitamente o desfecho de algumas linhas, e alguns coeficientes não têm estimativa finita.
      Agrupe os níveis raros, ou use menos termos.
  extrapolation:
    confidential: >-
      Algumas linhas a prever estão fora da faixa dos dados em {variables:code}, onde o modelo não foi testado.
  holdout_unscored:
    confidential: Algumas linhas de teste não puderam ser avaliadas. Os erros de previsão descrevem só as demais.
  empty_level:
    confidential: >-
      Um nível de {variable:code} não tem linhas utilizáveis aqui, e o modelo nada diz sobre ele. A referência é o
      primeiro nível que tem linhas.
  numeric_codes:
    confidential: "{variable:code} assume apenas alguns valores inteiros e entrou no modelo como preditor numérico, com uma só inclinação. Se os valores forem códigos de categorias, essa inclinação não tem significado: escreva `factor({variable})` na fórmula."
  no_baseline:
    not_confidential: >-
      O arquivo de referência `{file}` não é confidencial, e por isso este relatório não mostra o que mudou desde então.
      Se esta execução falhou, `lmreport accept` faz dela a referência.
  withheld:
    title: Estimativas omitidas
    text: >-
      Algum valor de {terms:code} ocorre em menos de cinco linhas, ou com menos de cinco eventos. Um relatório
      confidencial omite as estimativas que se baseiam nelas. O modelo foi ajustado a todas as linhas, e as outras
      estimativas não mudam.
