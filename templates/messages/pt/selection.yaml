searches:
  stepwise: A seleção passo a passo (stepwise)
  forward: A seleção progressiva (forward)
  backward: A eliminação regressiva (backward)
  minimal: A simplificação ao modelo mínimo adequado
  best_subset: A busca entre todos os subconjuntos

moves:
  add: "Incluir {term}"
  drop: "Retirar {term}"
  merge: "Juntar {levels} de {term}"
  start: Início
  stop: Fim

selection:
  search: "{method} pelo {rule} manteve {chosen} de {candidates} {candidates:|termo candidato|termos candidatos}."
  enter: "{test} (entrada com p < {enter})"
  remove: "{test} (saída com p > {remove})"
  both: "{test} (entrada com p < {enter}; saída com p > {remove})"
  merged: Ela juntou níveis que não diferiam claramente.
  no_intercept: Ela retirou o intercepto.
  kept: "Mantidos: {terms}."
  forced: "Sempre incluídos, a pedido: {terms}."
  dropped: "Deixados de fora: {terms}."
  refitted: Todos os modelos candidatos foram ajustados por máxima verossimilhança. A busca alterou apenas os preditores da média e manteve o restante do modelo.
  staged: Primeiro foram examinados os efeitos principais e, depois, as interações entre os que foram mantidos.
  start: "Início com {terms}"
  steps: "Passos da busca {model}"
  criterion_note: Cada passo faz a ação que mais reduz o critério, e a busca termina quando nenhuma o reduz.
  tests_note: Cada teste compara os modelos antes e depois da ação. Entra o termo de menor p, ou sai o termo de maior p.
  all_candidates: Os candidatos de cada passo
  candidates: "Ações que a busca {model} avaliou"
  candidates_note: Em cada passo, a ação realizada está em destaque, seguida das melhores alternativas.

path:
  caption: "Trajetória da busca {model}"
  criterion: Mais à esquerda é melhor. Um ponto cinza perto de um azul foi quase empate.
  tests: Cada ponto é o valor-p de uma ação. A escala logarítmica termina em 0,0001.
  made: Ação realizada
  beaten: Outras ações
  first: "Só aparecem os primeiros {shown} passos."

subsets:
  caption: "Os melhores subconjuntos de {model}"
  map: "Termos dos melhores subconjuntos de {model}"
  weights_all: "Os pesos são repartidos entre todos os subconjuntos ({count}), listados ou não."
  weights_best: "Os pesos são repartidos apenas entre os {count} melhores subconjuntos, e por isso são maiores do que seriam entre todos."
  rank: Posição do modelo
  look: Uma célula preenchida indica que o modelo tem o termo. Os mais escuros ficam a até 2 do melhor.

validation:
  r_squared: "O modelo escolhido explica {apparent} da variação nas linhas usadas para escolhê-lo. Na validação cruzada em {folds} partições, com toda a busca repetida em cada uma, ele explica **{cross_validated}** em linhas que não viu. Esse é o valor a esperar em dados novos."
  deviance_explained: "O modelo escolhido explica {apparent} do desvio nas linhas usadas para escolhê-lo. Na validação cruzada em {folds} partições, com toda a busca repetida em cada uma, ele explica **{cross_validated}** em linhas que não viu. Esse é o valor a esperar em dados novos."
  groups: "As reamostras mantiveram juntas as linhas de cada {group}."
  within: Os dois valores são proporções da variação dentro dos grupos, pois cada grupo de teste recebe o seu próprio efeito absorvido.
  population: Os dois valores vêm de previsões para um grupo novo, sem os efeitos dos grupos presentes nos dados.
  negative: Um valor negativo indica que o modelo prevê pior do que a média geral.
  missing: "O modelo não foi testado em linhas que não tivesse visto. Para testá-lo, faça validação cruzada com `resample` ou reserve linhas com `data.holdout`."

stability:
  same: "Repetida em {count} amostras bootstrap, a busca escolheu estes mesmos termos em {share:percent} delas."
  rare: "Repetida em {count} amostras bootstrap, a busca raramente ou nunca escolheu exatamente estes termos."
  plot: "Frequência com que {model} escolheu cada termo em {count} amostras bootstrap"
  axis: Proporção das amostras
  look: Um termo perto de 100% é escolhido em quase toda amostra; perto de 50%, depende da amostra.
  kept: No modelo escolhido
  left: Deixado de fora
  first: "Só aparecem os {shown} termos mais frequentes."
  details: Detalhes do bootstrap
  models: Os modelos mais escolhidos no bootstrap
  models_note: O modelo escolhido nos dados originais está em destaque, se estiver entre eles.
  middle: "{level} centrais"
  spread: Coeficientes nas amostras bootstrap
  spread_note: Um coeficiente conta como zero quando seu termo não foi escolhido; assim, estas faixas incluem a incerteza da busca.

findings:
  selected:
    title: Escolhido por uma busca
    text: "Uma busca manteve {chosen} de {candidates} {candidates:|termo candidato|termos candidatos}. Os mesmos dados foram usados para escolher e para ajustar o modelo, de modo que os valores-p são pequenos demais, os intervalos são estreitos demais e as medidas de ajuste são otimistas."
  unstable_selection:
    title: Seleção instável
    text: "Nas amostras bootstrap, a busca escolheu muitas vezes outros termos, sobretudo no caso de {terms:code}, e chegou exatamente a este modelo em {frequency:percent} delas. Outros conjuntos de termos descrevem os dados quase tão bem, portanto não dê muito peso aos que ficaram. Liste em `keep` os termos sabidamente importantes ou use `method: best_subset` com `average: true`."
  selection_cycle:
    title: Busca interrompida em um ciclo
    text: "A busca ficou incluindo e retirando {terms:code}, e foi interrompida ao voltar a um modelo já visto. O ponto de parada é em parte arbitrário. Use `enter` menor que `remove`, ou `criterion: aic`."
  no_better_than_noise:
    title: "Pouco melhor que ruído"
    text: "O modelo selecionado parece explicar {apparent:percent} da variação, mas explicou pouco ou nada em linhas que não tinha visto (validação cruzada: {cross_validated:percent}). Seus termos e seus valores-p pequenos podem ser fruto apenas do acaso. Colete mais dados ou parta de poucos termos escolhidos de antemão."
    signal: "O modelo selecionado parece explicar {apparent:percent} da variação, mas explicou pouco ou nada em linhas que não tinha visto (validação cruzada: {cross_validated:percent}). Os termos candidatos são significativos quando testados em conjunto, mas o modelo pouco serve para prever. Colete mais dados ou parta de poucos termos escolhidos de antemão."
  untested_terms:
    title: "Termos não testados"
    text: "Em algum passo, a busca não pôde testar {terms:code}, e por isso não pôde {terms:|incluí-lo nem retirá-lo|incluí-los nem retirá-los}. Isso ocorre sob separação, com poucos conglomerados ou quando um ajuste não converge. Estar ou não no modelo escolhido nada diz, portanto, sobre {terms:|o seu efeito|os seus efeitos}. Tente outro `criterion` ou junte os níveis raros em `data.derive`."
  resampling_skipped:
    title: Busca sem reamostragem
    text: "Com {rows} linhas e {columns} colunas, repetir a busca em reamostras demoraria demais para ser feito por padrão. Não se conhecem, portanto, sua estabilidade nem seu desempenho em linhas novas. Para reamostrar mesmo assim, escreva `resample: true`."
  too_few_rows_to_resample:
    title: "Poucas linhas para reamostrar"
    text: "Com {rows} linhas para {columns} coeficientes, a maioria das amostras bootstrap ou das partições tem poucas linhas distintas para ajustar o modelo inicial. A estabilidade da busca e seu desempenho em linhas novas ficam desconhecidos ou pouco confiáveis, e ela pode ter ajustado ruído. Parta de menos termos ou colete mais dados."
  term_not_selected:
    title: Pedido ignorado
    text: "A hipótese `{name}` não foi testada, pois cita um coeficiente que este ajuste não tem: ou uma busca retirou o termo, ou nenhuma linha tem esse nível. Para manter um termo em todos os modelos candidatos de uma busca, liste-o em `keep`."
    means: "A busca retirou um fator de `{name}`, que fica sem médias marginais. Para manter esse fator em todos os modelos candidatos, liste-o em `keep`."
