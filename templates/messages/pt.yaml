# Todas as palavras do relatório, em português do Brasil. docs/report.md explica os campos entre chaves.

number:
  decimal: ","
  group: "."
  percent: "{value}%"
  separator: "; "

list:
  last: "{first} e {last}"
  more: "mais {count}"

document:
  title: "Análise de {responses}"
  contents: Sumário
  made_with: Feito com lmreport

sections:
  summary: Resumo
  changes: O que mudou
  data: Dados
  comparisons: Comparações
  selections: Seleção de modelos
  models: Modelos
  groups: Grupo a grupo
  methods: Métodos

alerts:
  failure: Falha
  warning: Alerta
  note: Nota
  success: Em ordem

table:
  label: "Tabela {number}"
  cut: "Só aparecem as primeiras {shown} de {rows} linhas; `export: [csv]`, em `report`, grava todas."

figure:
  label: "Figura {number}"
  axes: "{y} em função de {x}"
  sampled: "Os pontos são uma amostra aleatória de {shown} das {rows} linhas; as estimativas usam todas."
  dense: Onde há muitos pontos, as células mais escuras contêm mais deles.

names:
  intercept: Intercepto
  reference: "{level} (referência)"
  no_terms: nenhum preditor
  quoted: "“{level}”"
  poly: "{name} (polinômio)"
  ns: "{name} (spline)"
  "true": sim
  "false": não
  regression: Regressão
  residuals: Resíduo
  total: Total

families:
  gaussian: normal
  gamma: gama
  inverse_gaussian: normal inversa
  binomial: binomial
  poisson: Poisson
  negative_binomial: binomial negativa
  quasibinomial: quase-binomial
  quasipoisson: quase-Poisson

links:
  identity: identidade
  log: logarítmica
  inverse: inversa
  sqrt: raiz quadrada
  1/mu^2: inversa do quadrado
  logit: logito
  probit: probito
  cloglog: complemento log-log

kinds:
  gaussian_identity: um modelo linear
  binomial_logit: uma regressão logística
  binomial_probit: uma regressão probito
  poisson_log: uma regressão de Poisson
  negative_binomial_log: uma regressão binomial negativa
  quasipoisson_log: uma regressão quase-Poisson
  gamma_log: uma regressão gama (ligação logarítmica)
  other: "um modelo linear generalizado (família {family}, ligação {link})"

ratios:
  odds: Razão de chances
  probability: Risco relativo
  rate: Razão de taxas
  mean: Razão de médias
  geometric: "Razão"

tests:
  f: teste F
  lrt: teste da razão de verossimilhanças
  wald: teste de Wald

searches:
  stepwise: A seleção passo a passo (stepwise)
  forward: A seleção progressiva (forward)
  backward: A eliminação regressiva (backward)
  minimal: A simplificação ao modelo mínimo adequado
  best_subset: A busca entre todos os subconjuntos

formats:
  csv: arquivo de texto
  xlsx: pasta de trabalho do Excel
  xls: pasta de trabalho do Excel
  ods: planilha OpenDocument
  parquet: Parquet
  feather: Feather
  spss: SPSS
  stata: Stata
  sas: SAS

columns:
  adj_r_squared: R² ajustado
  adjusted: Ajustada
  aic: AIC
  aicc: AICc
  all_rows: Todas as linhas
  assumption: Pressuposto
  auc: AUC
  before: Antes
  bias: Viés
  bic: BIC
  cooks_distance: Distância de Cook
  crude: Bruta
  cv_percent: CV (%)
  delta: Δ
  deviance: Desvio
  deviance_explained: Desvio explicado
  df: GL
  df_residual: GL do resíduo
  dffits: DFFITS
  difference: Diferença
  dispersion: Dispersão
  dummies: Variáveis indicadoras
  effect_size: η² parcial
  equations: Equações
  estimate: Estimativa
  fitted: Ajustado
  frequency: Escolhido
  group: Grupo
  hypothesis: Hipótese
  importance: Importância
  interval: "IC de {level}"
  k: k
  larger: Modelo maior
  letters: Grupo
  leverage: Alavancagem
  log_likelihood: Log-veross.
  lower: Inferior
  mae: EAM
  max: Máx.
  mean: Média
  mean_sq: Quadrado médio
  median: Mediana
  min: Mín.
  missing: Ausentes
  model: Modelo
  move: Ação
  n: n
  now: Agora
  null_deviance: Desvio nulo
  observed: Observado
  p_value: p
  pair: Par
  per_sd: Por DP
  prediction: Previsão
  prediction_interval: "IP de {level}"
  predictors: Preditores
  preferred: Modelo preferido
  q1: Q1
  q3: Q3
  r_squared: R²
  rank: Posição
  raw_mean: Média observada
  rmse: REQM
  row: Linha
  runner_up: Melhor alternativa
  sd: DP
  shift: Mudança em EP
  sigma: DP residual
  smaller: Modelo menor
  source: Fonte de variação
  standardized: β padr.
  statistic: Estatística
  std_error: EP
  step: Passo
  studentized: Resíduo studentizado
  sum_sq: Soma de quadrados
  term: Termo
  terms: Termos
  test: Teste
  theta: θ
  upper: Superior
  variable: Variável
  verdict: Conclusão
  vif: FIV
  warnings: Alertas
  weight: Peso
  without: Sem elas
  residual_sum_sq: "SQ do resíduo"
  residual_deviance: "Desvio residual"
  extra_sum_sq: "SQ extra"
  extra_deviance: "Redução"
  of_smaller: "Menor"
  of_larger: "Maior"
  deviance_test: "Desvio (χ²)"
  deviance_share: "Fração parcial"
  gvif: "FIVG"
  gvif_per_df: "FIVG^(1/GL)"

axes:
  mean: "{response}"
  rate: "{response} por unidade de exposição"
  probability: "P({response})"
  first_levels: "{name} (primeiros {count} níveis)"
  rows: Linhas
  row: Índice da linha
  fitted: Valor ajustado
  predicted: Previsto
  observed: Observado
  standardized: Resíduo padronizado
  quantile: Resíduo quantílico
  deviance: Comp. do desvio padronizado
  spread: √|resíduo|
  normal: Quantil da normal
  leverage: Alavancagem
  false_positives: Falsos positivos (1 − especificidade)
  true_positives: Sensibilidade

summary:
  only: "O modelo `{model}` é {kind} para {response}."
  preferred: "O modelo preferido é `{model}`, {kind} para {response}."
  first: Ele vem à frente só por ter sido listado primeiro; nenhuma comparação o põe acima dos outros.
  clean_title: Nenhum alerta
  clean: A verificação do ajuste e dos pressupostos deste modelo não encontrou problema sério.
  few_title: Poucas linhas
  few: "Nenhuma verificação gerou alerta, mas com {df} {df:|grau|graus} de liberdade do resíduo elas detectam pouco, e todas as estimativas são frágeis."
  notes: "Pontos menores são comentados adiante: {notes}."
  others: "Outros modelos têm seus próprios alertas: {models}."

tiles:
  r_squared: da variação explicada (R²)
  deviance: do desvio explicado
  no_intercept: "{text}; inflado, pois não há intercepto"
  cross_validated: explicado em linhas novas (validação cruzada)
  sigma: erro típico (DP residual)
  auc: área sob a curva ROC (0,5 é o acaso)
  holdout: "REQM nas linhas de teste ({null} sem preditores)"
  rows: linhas analisadas
  dropped: "linhas analisadas ({count} {count:|incompleta excluída|incompletas excluídas})"

checks:
  failed_title: Verificação não atendida
  failed: "`{check}` não vale. {values}"
  value: "`{path}` é {value}"
  absent: ausente
  passed_title: "{count} {count:|verificação atendida|verificações atendidas}"
  passed: "{checks:code}."
  build_title: Esta execução conta como falha
  failed_on: "Ela foi configurada para falhar com estes achados: {findings}."

equation:
  more: "+ … (mais {count} termos)"
  mean: E( ) é o valor esperado
  probability: P( ) é a probabilidade
  plain: "{expected}. Os coeficientes estão arredondados."
  brackets: "{expected}; uma condição entre colchetes vale 1 quando é verdadeira e 0 quando não é. Os coeficientes estão arredondados."
  groups: A mesma equação, grupo a grupo
  learned: "As colunas de {variables:code} usam constantes tiradas dos dados, e a equação não pode ser calculada à mão; use `predict`."

subjects:
  mean: "a média de {response}"
  geometric_mean: "a média geométrica de {response}"
  rate: "a taxa de {response}"
  probability: "a probabilidade de {response}"
  odds: "a chance de {response}"

conditions:
  step: "a cada {amount} a mais"
  units: "a cada aumento de {amount}"
  days: "a cada {amount} {step:|dia|dias} mais tarde"
  double: cada vez que dobra
  tenth: a cada aumento de 10%
  levels: "para {end} em relação a {start}"
  range: "em {end} em relação a {start}"
  where: "quando {name} é {value}: {condition}"
  one: "a cada aumento de 1 em {name}"
  codes: "com {name} = {end} em vez de {start}"

change:
  higher: "{amount} maior"
  lower: "{amount} menor"
  times: "multiplicada por {amount}"
  points: "{amount} {count:|ponto percentual|pontos percentuais}"
  difference: "diferença de {amount}"
  ratio: "razão de {amount}"

sentences:
  clear: "{condition}, {subject} é {change} (IC de {level}: {low} a {high})."
  unclear: "{condition}, não está claro que {subject} seja diferente ({change}; IC de {level}: {low} a {high})."
  unbounded: "{condition}, {subject} é {change} nestas linhas; não é possível dar um intervalo."
  between: "{condition}, {subject} é {end}, contra {start} (na escala {link}, {change}; IC de {level}: {low} a {high})."
  unknown: "{condition}, os dados não dão estimativa."
  curved: O modelo admite uma curva aqui, e a mudança depende do ponto de partida.
  incomplete: "Onde há muitas comparações, só aparecem a menor e a maior, que exageram a diferença usual."
  averaged: "Quando um preditor interage com vários outros, toma-se a média sobre os que não são citados."
  no_terms: O modelo não tem preditores e espera o mesmo de todas as linhas.
  held: Cada comparação mantém fixos os outros preditores.
  cause: Trata-se de associações; se são causas, depende de como os dados foram obtidos.
  selected: Os intervalos ignoram a busca que escolheu o modelo e são, por isso, estreitos demais.
  chance: Entre tantos preditores, alguns parecerão claros por mero acaso.
  more: "A tabela de coeficientes tem mais {count} {count:|preditor|preditores}, com evidência mais fraca."
  forced: "{condition}, a própria fórmula não admite diferença, e nenhuma foi estimada."
  pooled: "Toma-se a média sobre as interações que os dados não sustentam."
  more_products: "A tabela de testes tem outras interações, com evidência mais fraca."
  same_rate: "O modelo só tem um offset: espera a mesma taxa de todas as linhas, e um total proporcional à exposição."
  offset_only: "O modelo não tem preditores, e o que espera de uma linha depende só do offset."

reading:
  comma: separado por vírgulas
  semicolon: separado por ponto e vírgula
  tab: separado por tabulações
  space: separado por espaços
  delimiter: "separado por `{value}`"
  decimal_comma: vírgula decimal
  decimal_point: ponto decimal
  sheet: "planilha `{value}`"
  encoding: "codificação {value}"
  skipped_above: "{value} {value:|linha ignorada|linhas ignoradas} acima da tabela"
  skipped_below: "{value} {value:|linha ignorada|linhas ignoradas} abaixo dela"

data:
  read: "{rows:|Foi lida|Foram lidas} {rows} {rows:|linha|linhas} de {files:code} ({reading})."
  simulated: "Foram simuladas {rows} linhas, com a semente {seed}."
  given: "Foram recebidas {rows} linhas em um data frame."
  filtered: "O filtro `{condition}` removeu {rows}."
  held_out: "{rows} {rows:|linha|linhas} com `{condition}` {rows:|ficou|ficaram} fora de todos os ajustes, para testar as previsões."
  left: "Restam {rows}, que esta seção descreve."
  derived: "{columns:|Coluna calculada|Colunas calculadas}: {columns:code}."
  dropped: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}."
  for_models: "Em {models}, {text}"
  days: "{days} dias"
  numbers: Variáveis numéricas
  numbers_note: "DP: desvio-padrão. Q1, Q3: primeiro e terceiro quartis."
  quartiles_sampled: Medianas e quartis vêm de uma amostra aleatória das linhas.
  categories: Variáveis categóricas
  count: n (%)
  more_levels: "mais {count} níveis"
  split: "Variáveis por {by}"
  split_note: Os níveis mostram n (%) das linhas que têm valor.
  overall: Geral
  mean_sd: Média (DP)
  mean_sd_cell: "{mean} ({sd})"
  median_quartiles: Mediana (Q1; Q3)
  median_quartiles_cell: "{median} ({q1}; {q3})"

overview:
  caption: "{response} e cada uma das outras variáveis, antes de qualquer ajuste"
  trend: As linhas cor de laranja seguem a média local.
  boxes: As caixas abrangem a metade central das linhas, com um traço na mediana.
  proportions: "Os pontos são proporções observadas, por faixas se a variável é numérica, com intervalos de {level}."
  omitted: "Há mais {count} {count:|variável|variáveis} sem gráfico."

correlations:
  caption: Correlações entre as variáveis numéricas
  subtitle: r de Pearson. Preditores com r perto de 1 ou de −1 trazem quase a mesma informação.

comparison:
  many: "Modelos para {response}"
  best: "`{best}` tem o menor {criterion}."
  ahead: "Dos {count} modelos comparados, `{best}` tem o menor {criterion}, {delta} abaixo do de `{rival}`."
  close: "Dos {count} modelos comparados, `{best}` tem o menor {criterion}, mas `{rival}` fica só {delta} atrás, e os dados mal os distinguem."
  improves: "O {test} favorece `{larger}` em relação a `{smaller}` ({p:p})."
  no_better: "O {test} não mostra ganho claro de `{larger}` sobre `{smaller}`, que é mais simples ({p:p})."
  ranking: "Modelos ordenados pelo {criterion}"
  ranking_note: "Menor é melhor, e o melhor está em destaque. k: parâmetros estimados. Δ: {criterion} acima do melhor; abaixo de 2 é quase empate. Peso: parcela do suporte de cada modelo."
  jacobian: A verossimilhança de uma resposta transformada foi levada à escala original e difere da que aparece na seção do modelo.
  selected: † Escolhido por uma busca nos mesmos dados, o que o favorece aqui.
  tests: Testes entre modelos encaixados
  tests_note: Um p pequeno indica que os termos a mais do modelo maior melhoram o ajuste além do acaso.
  tests_selected: Um destes modelos foi escolhido por uma busca, o que seu valor-p não leva em conta.
  side: Coeficientes lado a lado
  side_note: "EP: erro-padrão. A estimativa está em negrito quando seu intervalo de {level} exclui o zero."
  scales: "As estimativas estão em escalas diferentes: {models}."
  sums_note: "SQ: soma de quadrados. SQ extra: quanto os termos a mais do modelo maior a reduzem."

rivals:
  caption: Os modelos concorrentes sobre os dados
  look: Um bom modelo passa pelo meio dos pontos em toda a sua extensão.

averaged:
  caption: "Média ponderada dos coeficientes de {count} {count:|modelo|modelos} para {response}"
  note: "Cada modelo conta pelo seu peso, e um coeficiente que lhe falta conta como zero. Os erros incluem a incerteza sobre o modelo. Importância: soma dos pesos dos modelos que têm o termo."
  clear: "Na média ponderada de {count} {count:|modelo|modelos}, {names:|o intervalo|os intervalos} de {level} {names:|exclui|excluem} o zero para {names}."
  none_clear: "Na média ponderada de {count} {count:|modelo|modelos}, nenhum preditor tem intervalo de {level} que exclua o zero."
  lost_title: "Menos claro na média dos modelos"
  lost: "O que parece claro só em `{model}` fica em dúvida quando se considera a escolha do modelo: {names}."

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
  forced: "Em todos os candidatos, a pedido: {terms}."
  dropped: "Deixados de fora: {terms}."
  staged: Primeiro foram examinados os efeitos principais e, depois, as interações dos que ficaram.
  start: "Início com {terms}"
  steps: "Passos da seleção {model}"
  criterion_note: Cada passo faz a ação que mais reduz o critério, e a busca termina quando nenhuma o reduz.
  tests_note: Cada teste compara os modelos antes e depois da ação. Entra o menor p e sai o maior.
  all_candidates: Os candidatos de cada passo
  candidates: "Ações que a seleção {model} avaliou"
  candidates_note: A ação realizada está em destaque, acima das melhores que ela superou.

path:
  caption: "Trajetória da seleção {model}"
  criterion: Mais à esquerda é melhor. Um ponto cinza perto de um azul foi quase empate.
  tests: O valor-p de cada ação, em escala logarítmica que para em 0,0001.
  made: Ação realizada
  beaten: Outras ações
  first: "Só aparecem os primeiros {shown} passos."

subsets:
  caption: "Os melhores subconjuntos de {model}"
  map: "Termos dos melhores subconjuntos de {model}"
  rank: Posição do modelo
  look: Um termo que preenche sua linha está em todos os bons modelos. Os mais escuros ficam a até 2 do melhor.

validation:
  r_squared: "O modelo escolhido explica {apparent} da variação nas linhas que o escolheram. Repetindo toda a busca dentro de cada uma de {folds} partições, ele explica **{cross_validated}** em linhas que não viu, que é o valor a esperar em dados novos."
  deviance_explained: "O modelo escolhido explica {apparent} do desvio nas linhas que o escolheram. Repetindo toda a busca dentro de cada uma de {folds} partições, ele explica **{cross_validated}** em linhas que não viu, que é o valor a esperar em dados novos."
  negative: Um valor negativo indica que ele prevê pior do que a média.

stability:
  same: "Repetida em {count} amostras bootstrap, a busca escolheu estes mesmos termos em {share:percent} delas."
  rare: "Repetida em {count} amostras bootstrap, a busca raramente ou nunca escolheu exatamente estes termos."
  plot: "Frequência com que {model} escolheu cada termo em {count} amostras bootstrap"
  axis: Proporção das amostras
  look: Um termo perto de 100% não depende da sorte da amostra; perto de 50%, é cara ou coroa.
  kept: No modelo escolhido
  left: Deixado de fora
  first: "Só aparecem os {shown} termos mais frequentes."
  details: Detalhes do bootstrap
  models: Os modelos mais escolhidos no bootstrap
  models_note: O modelo escolhido nos dados reais está em destaque, se estiver entre eles.
  middle: "{level} centrais"
  spread: Coeficientes nas amostras bootstrap
  spread_note: Um coeficiente conta como zero quando seu termo não foi escolhido; assim, estas faixas incluem a incerteza da busca.

model:
  introduction: "`{model}` é {kind} para {response}, com {rows} linhas e a fórmula `{formula}`."
  weights: "As linhas são ponderadas por {column}."
  aliases: "{names:code} {names:|é|são} o mesmo modelo."
  no_figures: Com tantos modelos, só os preferidos e os selecionados têm figuras e diagnóstico completo.
  tests: Ajuste e testes
  effects: Efeitos
  coding: Médias dos grupos e variáveis indicadoras
  means: Médias marginais
  predictions: Previsões
  diagnostics: Diagnóstico

captions:
  coefficients: "Coeficientes de {model}"
  crude: "Estimativas brutas e ajustadas de {model}"
  fit: "Qualidade do ajuste de {model}"
  anova: "Análise de variância de {model} (tipo {type})"
  deviance: "Análise do desvio de {model} (tipo {type})"
  hypotheses: "Hipóteses sobre {model}"
  coding: "Níveis de {factor} em {model}"
  holdout: "Erros de {model} nas linhas de teste"

notes:
  coefficients: "EP: erro-padrão. IC: intervalo de confiança."
  link: "As estimativas estão na escala {link}."
  ratio: "As estimativas estão na escala {link}. {ratio}: exp(estimativa), a que se refere o intervalo."
  standardized: "β padr.: mudança na resposta para um desvio-padrão do preditor, em desvios-padrão."
  per_sd: "Por DP: a estimativa para um desvio-padrão do preditor."
  interactions: A linha própria de uma variável que está em uma interação vale onde suas parceiras são zero ou estão na referência.
  profile: Os intervalos são da verossimilhança perfilada.
  firth: As estimativas têm a correção de Firth.
  absent: Um traço marca o que os dados não permitem obter.
  not_converged: "**O ajuste não convergiu: estes são os valores em que ele parou, e não estimativas.**"
  robust: "Os erros-padrão são robustos à heterocedasticidade ({kind})."
  clustered: "Os erros-padrão admitem correlação dentro de {clusters} conglomerados."
  selected: † Este modelo foi escolhido por uma busca nos mesmos dados; seus valores-p são pequenos demais e seus intervalos, estreitos demais.
  crude: "Bruta: cada preditor sozinho, nas mesmas linhas. Ajustada: com todos os outros. Os limites são de intervalos de confiança de {level}."
  fit_linear: "R²: proporção da variação explicada. CV: coeficiente de variação. AIC, AICc e BIC: menor é melhor, entre modelos das mesmas linhas."
  fit_glm: "Desvio (deviance): falta de ajuste; o modelo nulo não tem preditores. AIC, AICc e BIC: menor é melhor, entre modelos das mesmas linhas."
  anova_1: Cada termo é testado depois dos que estão acima dele.
  anova_2: Cada termo é testado depois de todos os outros, exceto as interações que o contêm.
  anova_3: Cada termo é testado depois de todos os outros, com contrastes de soma zero.
  effect_size: "η² parcial: quanto o termo explica do que os outros deixam sem explicar."
  cv: "Coeficiente de variação: {cv}."
  hypotheses: Testes de Wald. Um p pequeno é evidência contra as equações.
  deviance_share: "Fração parcial: quanto o termo explica do desvio que os outros deixam sem explicar."

coefficients:
  plot: "Coeficientes de {model}, com intervalos de confiança de {level}"
  look: Um intervalo que cruza a linha tracejada fica cinza e deixa o sentido em dúvida.
  per: "{name}, por {amount}"
  strongest: "Só aparecem os {shown} mais claros de {count} coeficientes."
  powers: "Uma variável e suas potências estão na mesma unidade e não têm significado em separado; o gráfico de efeitos mostra a curva."

effects:
  caption: "{response} segundo o modelo `{model}`"
  intervals: "Faixas e barras são intervalos de confiança de {level} para a média."
  offset: O offset está em zero.
  partial: Os pontos são os dados, ajustados pelos outros preditores (resíduos parciais).
  observed: Os pontos são os dados.
  omitted: "Há mais {count} {count:|preditor|preditores} sem gráfico."
  more_levels: "e mais {count}"
  held_numbers: "Os preditores numéricos que não aparecem estão em suas médias."
  held_factors: "Toma-se a média sobre os níveis dos fatores que não aparecem."

means:
  caption: "Médias marginais de {response} por {subject}, segundo {model}"
  within: "{factor} dentro de cada nível de {within}"
  exposure: Elas são por unidade de exposição.
  letters: Médias seguidas de uma mesma letra não diferem entre si pelo teste de Tukey.
  plot: "Médias marginais por {factor}, com intervalos de confiança de {level}"
  pairs: "Comparações múltiplas de {subject}"
  tukey: Intervalos e valores-p têm o ajuste de Tukey para o número de pares.
  all_pairs: Todas as comparações duas a duas
  tests: "Desdobramento de {subject}"
  factors: "As médias dão o mesmo peso aos níveis dos outros fatores."
  numbers: "Os preditores numéricos estão em suas médias (no ponto médio, se só têm dois valores)."
  letters_within: "Dentro de cada nível de {within}, médias seguidas de uma mesma letra não diferem entre si pelo teste de Tukey."
  original: "Unidades originais"
  geometric: "Nas unidades originais, as de {response}, desfez-se o logaritmo, o que dá médias geométricas."
  brief: "Médias de {response} por {subject}"
  brief_geometric: "Médias geométricas de {response} por {subject}"
  ratios: "Comparações múltiplas de {subject}, como razões"
  ratio_of: "As razões são das médias geométricas de {response}."

predictions:
  caption: "Previsões de {model}: {response}"
  averaged: Média ponderada das previsões dos modelos
  confidence: "IC: intervalo de confiança, para a média de todas as linhas como essa."
  new_row: "IP: intervalo de predição, para uma nova observação."
  original: "Previsões de {model} nas unidades originais: {response}"
  logged: "Desfeito o logaritmo, obtém-se a mediana. IC: para essa mediana. IP: para uma nova observação. A média usa o estimador de Duan (smearing)."
  extrapolates: ‡ Fora da faixa dos dados.
  file: "As previsões para {rows} {rows:|linha|linhas} de um arquivo estão na pasta `predictions`, ao lado deste relatório."

holdout:
  "null": Sem preditores
  note: "Nenhum ajuste viu estas linhas. REQM: raiz do erro quadrático médio. EAM: erro absoluto médio. Viés: média do observado menos o previsto. Um modelo útil erra menos que o modelo sem preditores."
  sampled: "A figura mostra uma amostra aleatória das {rows} linhas de teste; a tabela usa todas."
  plot: "Previsões de {model} nas linhas de teste"

assumptions:
  caption: "Testes dos pressupostos de {model}"
  note: Um p pequeno é evidência contra o pressuposto. Um alerta exige também um afastamento grande o bastante para importar e leva em conta o número de testes.
  sampled: O teste de Shapiro–Wilk usa uma amostra aleatória das linhas.
  verdicts:
    none: Sem sinal de problema
    slight: Apenas um sinal fraco
    note: Veja a nota
    warning: Veja o alerta
  shapiro_wilk: {what: Normalidade, test: Shapiro–Wilk}
  breusch_pagan: {what: Homocedasticidade, test: Breusch–Pagan}
  durbin_watson: {what: Independência, test: Durbin–Watson}
  reset: {what: Linearidade, test: RESET}
  dispersion: {what: Sem superdispersão, test: χ² de Pearson}

panels:
  fitted: {title: Linearidade, look: "Os pontos devem se espalhar em torno de zero, sem curva."}
  normal: {title: Normalidade dos resíduos, look: "Os pontos devem seguir a reta, quase todos no envelope."}
  spread: {title: Homocedasticidade, look: "Os pontos devem manter a altura da esquerda à direita."}
  leverage: {title: Pontos influentes, look: "Nenhum deve passar das curvas tracejadas (Cook 0,5 e 1)."}
  order: {title: Ordem das linhas, look: "Sem tendência; poucos além de ±2."}
  histogram: {title: Histograma, look: "As barras devem seguir a curva normal."}
  box: {title: Boxplot, look: "Deve ser simétrico em torno de zero."}
  calibration: {title: Calibração, look: "Os pontos devem ficar perto da diagonal."}
  roc: {title: Curva ROC, look: "Quanto mais acima da diagonal, melhor. AUC = {auc}."}
  holdout: {title: "", look: "Os pontos devem ficar perto da diagonal, por igual dos dois lados."}
  no_leverage:
    title: "Pontos influentes"
    look: "Nenhuma linha chega à distância de Cook de 0,5."
  even_leverage:
    title: "Pontos influentes"
    look: "A alavancagem é constante. Nenhum deve passar de 0,5."

diagnostics:
  none: Este ajuste não deixa resíduos que possam ser examinados.
  residuals: "Análise de resíduos de {model}"
  standardized_note: Os resíduos estão em unidades do seu desvio-padrão.
  quantile_note: Os resíduos quantílicos têm distribuição normal padrão se o modelo estiver certo, qualquer que seja a família; os de uma resposta discreta são aleatorizados.
  deviance_note: Uma família de quase-verossimilhança não define distribuição, e seus resíduos não precisam ser normais.
  simulated_note: A faixa é um envelope de 95%, simulado sob o modelo.
  exact_note: Sob o modelo, o envelope contém cada ponto em 95% das vezes.
  labels_note: As linhas mais extremas estão identificadas.
  sampled: "Os pontos são uma amostra aleatória de {shown} linhas, junto com as mais extremas de todas."
  distribution: "Ordem e distribuição dos resíduos de {model}"
  predictors: "Resíduos de {model} em função dos preditores"
  predictors_note: Uma curva ou um funil aqui aponta o preditor que o modelo descreve mal.
  influence: "Influência de cada linha sobre {model}"
  cutoff: "Ponto de corte usual: {value}"
  cutoffs: Ponto de corte
  beyond: Linhas além dele
  cutoffs_note: Os pontos de corte são regras práticas, que algumas linhas ultrapassam em qualquer modelo adequado; procure as que se destacam das demais.
  dfbetas: "DFBETAS de {model}"
  dfbetas_note: Quanto cada linha desloca cada coeficiente, em erros-padrão.
  dfbetas_fewer: Só aparecem os coeficientes que mais se deslocam.
  calibration: "Calibração e discriminação de {model}"
  calibration_note: "As linhas são agrupadas pela probabilidade prevista, com intervalos de {level}. Como elas também ajustaram o modelo, linhas novas se sairão um pouco pior."
  quantiles_raw: "Quantis dos resíduos de {model}"
  quantiles_weighted: "Quantis dos resíduos ponderados de {model}"
  quantiles_deviance: "Quantis dos componentes do desvio de {model}"
  vif: "Multicolinearidade em {model}"
  vif_note: "FIV: fator de inflação da variância, isto é, quantas vezes a variância de um termo cresce por sua sobreposição com os outros. Acima de 10 é alto."
  condition: "Número de condição: {value}."
  notable: "Observações em destaque de {model}"
  notable_note: As linhas com as maiores distâncias de Cook entre as que passam de algum ponto de corte, o que aparece em negrito.
  sensitivity: "Coeficientes de {model} sem {count:|a linha mais influente|as linhas mais influentes}"
  sensitivity_note: "Excluídas: {rows}. Mudanças acima de um erro-padrão estão em negrito. Isso mostra quanto os resultados dependem dessas linhas e não é motivo para removê-las."
  more_residuals: Mais sobre os resíduos
  more_influence: Pontos influentes
  more_collinearity: Multicolinearidade
  gvif_note: "FIVG: fator de inflação da variância generalizado, isto é, quantas vezes a variância de um termo cresce por sua sobreposição com os outros. Ele aumenta com os GL; julgue por FIVG^(1/GL), que é alto acima de 10."
  vif_dummies: "As variáveis indicadoras de uma interação se sobrepõem às de seus fatores por construção, mesmo em um delineamento balanceado, e isso não é defeito."

groups:
  lead: "A análise foi feita em separado para cada valor de {by}, o que dá {count} {count:|grupo|grupos}."
  failed: "Não foi possível ajustar {count}."
  warned: "{count} {count:|tem|têm} algum alerta ou verificação não atendida."
  clean: Nenhum grupo ajustado tem alerta.
  check: "`{check}` não vale em {count} {count:|grupo|grupos}: {groups}."
  in_group: "Em {group}, {values}"
  caption: "Ajuste em cada grupo de {by}"
  model: "`{model}` é {kind}, com a fórmula `{formula}`."
  selected: "`{model}` é {kind} cujos termos foram selecionados em cada grupo; um coeficiente só aparece onde foi escolhido."
  plot: "Coeficientes de {model} por {by}, com intervalos de confiança de {level}"
  sorted: "{count} grupos, na ordem de suas estimativas."
  thinned: "{count} grupos em ordem; só alguns mostram o intervalo."
  first_coefficients: "Só aparecem os primeiros {shown} coeficientes."
  estimates: "Estimativas de {model} por {by}"
  numbers: "As estimativas de `{model}` em tabela"
  all: Todos os grupos
  first: "Só os primeiros {shown} dos {count} grupos aparecem aqui; `results.json` tem todos."
  details: Testes, figuras e outros modelos
  named: "{by} {level}"
  described: "Sobre `{model}`:"

changes:
  titles:
    terms: Outros termos selecionados
    best: Outro modelo é o melhor
    sign: Um sinal se inverteu
    check: Uma verificação mudou
    warning: Novo alerta
  left: "`{subject}` não tem mais {terms:code}."
  came: "`{subject}` agora tem {terms:code}."
  best: "Em `{subject}`, o melhor modelo era `{old}` e agora é `{new}`."
  sign: "`{subject}` passou de {old} a {new}, e seu intervalo exclui o zero nas duas vezes."
  passes: "`{subject}` falhava e agora vale."
  fails: "`{subject}` valia e agora falha."
  more: "Mais {count} {count:|conclusão mudou|conclusões mudaram}; `lmreport diff` dá a lista."
  none_title: Nenhuma conclusão mudou
  none: Os termos selecionados, os melhores modelos, os sinais claros e as verificações são os da referência, e não há alerta novo.
  spec_changed: A especificação mudou desde a referência.
  spec_same: A especificação é a mesma da referência.
  data_changed: "Os dados mudaram: eram {old} linhas e agora são {new}."
  data_same: Os dados são os mesmos.
  versions: "Os programas mudaram: {items}."
  added: "Novos: {items:code}."
  removed: "Removidos: {items:code}."
  shifts: Os coeficientes que mais mudaram
  shifts_note: "As {shown} maiores de {count} mudanças, em erros-padrão da referência. As maiores que 1 estão em negrito."
  no_shifts: Nenhum coeficiente mudou.

methods:
  by: "A análise foi repetida para cada valor de {by}."
  fit: "Para {response}, ajustou-se {kind} por {method}."
  ols: mínimos quadrados ordinários
  weighted: mínimos quadrados ponderados
  likelihood: máxima verossimilhança
  quasi: quase-verossimilhança
  firth: verossimilhança penalizada de Firth
  offset: "O preditor linear incluiu {offsets:code} como offset."
  clustered: Usaram-se erros-padrão robustos por conglomerado.
  missing: As linhas com valores ausentes foram excluídas (análise de casos completos).
  selection: "{method} pelo {rule} escolheu entre {count} {count:|termo candidato|termos candidatos}, respeitando a hierarquia."
  bootstrap: "Sua estabilidade foi avaliada repetindo a busca em {count} amostras bootstrap."
  validation: "O desempenho preditivo foi estimado por validação cruzada com {folds} partições, repetindo a busca em cada uma."
  ranked: "Os modelos foram ordenados por {items}."
  tested: "Os modelos encaixados foram comparados por {items}."
  anova: "Os termos foram avaliados por testes do tipo {items}."
  diagnostics: "Os pressupostos foram verificados com gráficos de resíduos, medidas de influência e {items:|o teste|os testes} {items}."
  means: As médias marginais foram comparadas duas a duas pelo teste de Tukey.
  intervals: "Os intervalos de confiança são de {level}, e os testes dos coeficientes são bilaterais."
  profile: "Os intervalos de confiança são de {level}, da verossimilhança perfilada onde a tabela o indica, e os testes dos coeficientes são bilaterais."
  holdout: "As previsões foram avaliadas em {rows} linhas mantidas fora de todo ajuste e seleção."
  software: "Todos os cálculos foram feitos com o lmreport {version}."
  versions: Programas
  seed: Semente
  data_hash: Dados (SHA-256)
  spec_hash: Especificação (SHA-256)
  spec: A especificação que gerou este relatório
  more_lines: "# … e mais {count} linhas"
  crude: "As estimativas brutas vieram de modelos com cada preditor sozinho, nas mesmas linhas."
  averaged: "Tomou-se a média dos coeficientes ponderada pelos pesos dos modelos, com erros-padrão incondicionais."

term_tests:
  sentence: "{verdict} ({test})."
  f: "F({df};\_{residual})\_=\_{value}; {p:p}"
  chi_squared: "χ²({df})\_=\_{value}; {p:p}"
  differ: "**Seus níveis diferem**"
  alike: "Não há diferença clara entre seus níveis"
  differ_overall: "No conjunto **seus níveis diferem**, mas a interação tem precedência"
  alike_overall: "No conjunto não há diferença clara entre seus níveis, mas a interação tem precedência"
  clear: "**Os dados sustentam esta interação**: a diferença que um deles faz depende do restante"
  weak: "A evidência desta interação é fraca"
  none: "Os dados não sustentam esta interação"
  adds: "**Este termo melhora o ajuste**"
  adds_little: "Não está claro que este termo melhore o ajuste"

findings:
  rows_dropped:
    title: Linhas excluídas
    text: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}. Os resultados descrevem as linhas completas e podem enganar se as demais forem diferentes delas. Preencha as lacunas, se puder; um preditor com muitas delas talvez deva ficar de fora."
    shared: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}, contando as colunas de outros modelos desta resposta, para que todos sejam comparáveis. Os resultados descrevem as linhas completas e podem enganar se as demais forem diferentes delas. Para que cada modelo use todas as linhas que puder, escreva `missing: per_model` em `data`."
  empty_level:
    title: Nível vazio
    text: "Nenhuma linha utilizável tem {levels:code} em `{variable}`, de modo que o modelo nada diz sobre {levels:|esse nível|esses níveis}; a referência é `{reference}`. Se isso for inesperado, confira `data.filter` e os valores ausentes."
  numeric_codes:
    title: Códigos ajustados como reta
    text: "`{variable}` assume apenas os valores {codes} e entrou no modelo como uma reta. Se forem códigos de categorias, essa inclinação não tem significado: escreva `factor({variable})` na fórmula."
  new_level:
    title: Nível nunca observado
    text: "{rows} {rows:|linha a prever tem|linhas a prever têm} {levels:code} em `{variable}`, valor para o qual nada foi ajustado, e por isso {rows:|fica|ficam} sem previsão. Confira a grafia ou agrupe os níveis raros em `data.derive`."
    holdout: "{rows} {rows:|linha de teste tem|linhas de teste têm} {levels:code} em `{variable}`, valor para o qual nada foi ajustado, e por isso {rows:|fica|ficam} fora das medidas de erro. Agrupe os níveis raros em `data.derive` ou escolha outro `data.holdout`."
  holdout_unscored:
    title: Linhas de teste não avaliadas
    text: "Não foi possível avaliar {rows} de {total} linhas de teste, por valor ausente, peso zero ou nível que o ajuste nunca viu. Os erros descrevem só as demais e podem enganar se estas forem diferentes delas. Preencha as lacunas ou escolha outro `data.holdout`."
    empty: "Nenhuma linha atende à condição de `data.holdout`, e nada mostra como o modelo se sai em linhas novas. Confira essa condição nos dados."
  group_failed:
    title: Grupo não ajustado
    text: "Não foi possível ajustar o grupo `{group}` ({reason}), que fica sem resultados; os outros grupos não são afetados. Simplifique o modelo ou exclua o grupo com `data.filter`."
    few_rows: "O grupo `{group}` tem poucas linhas utilizáveis para ajustar `{subject}` e fica sem resultados; os outros grupos não são afetados. Simplifique o modelo ou exclua o grupo com `data.filter`."
    constant: "No grupo `{group}`, `{subject}` não varia entre as linhas utilizáveis, e o grupo fica sem resultados; os outros grupos não são afetados. Simplifique o modelo ou exclua o grupo com `data.filter`."
  aliased:
    title: Termos redundantes
    text: "Não é possível estimar {coefficients}: os dados não {count:|o|os} distinguem dos outros termos, como ocorre com uma variável repetida ou uma casela vazia. Os valores ajustados valem, mas os coeficientes confundidos não têm significado isolado. Retire o termo redundante da fórmula."
  perfect_fit:
    title: Ajuste perfeito
    text: "O modelo ajusta exatamente todas as linhas, e não resta erro com que construir testes ou intervalos. Verifique se algum preditor foi calculado a partir da resposta e retire-o da fórmula."
    saturated: "O modelo tem tantos coeficientes quanto linhas: reproduz os dados, e seu ajuste não pode ser verificado. Retire termos da fórmula, começando pela interação de maior ordem."
  leverage_one:
    title: Linhas que ajustam a si mesmas
    text: "O modelo ajusta exatamente {count:|a linha|as linhas} {rows}, qualquer que seja a resposta, como ocorre quando um nível tem uma só linha. Alguns coeficientes dependem apenas {count:|dela|delas} e não podem ser verificados. Agrupe os níveis raros em `data.derive`."
  not_converged:
    title: Sem convergência
    text: "O ajuste não chegou a um máximo dentro do domínio da família `{family}` com a ligação `{link}`. As estimativas não são confiáveis, e não há testes nem intervalos. Tente menos termos ou outro `link`, e procure valores extremos nos dados."
  separation:
    title: Separação
    text: "Os preditores determinam perfeitamente o desfecho em {rows} {rows:|linha|linhas}, e não há estimativa finita de {coefficients}. Os outros coeficientes se apoiam nas linhas restantes. Em um modelo logístico, `firth: true` dá estimativas finitas; ou junte os níveis que têm um só desfecho."
    complete: "Os preditores determinam perfeitamente o desfecho em todas as {rows} linhas: não há estimativa finita de {coefficients}, e o ajuste parece melhor do que será em dados novos. Verifique se algum preditor foi derivado do desfecho. Em um modelo logístico, `firth: true` dá estimativas finitas."
    counts: "As contagens são todas zero em {rows} {rows:|linha|linhas} que os preditores isolam, e não há estimativa finita de {coefficients}. Os outros coeficientes se apoiam nas linhas restantes. Junte os níveis que só têm zeros ou exclua-os com `data.filter`."
  few_events:
    title: Poucos eventos
    text: "O desfecho mais raro ocorre {events} {events:|vez|vezes}, para {coefficients} {coefficients:|coeficiente|coeficientes}. Com menos de dez para cada um, as estimativas tendem a ser exageradas e os intervalos, pouco confiáveis. Use menos termos ou `firth: true`."
    firth: "O desfecho mais raro ocorre {events} {events:|vez|vezes}, para {coefficients} {coefficients:|coeficiente|coeficientes}. A correção de Firth reduz o viés, mas as estimativas continuam imprecisas. Use menos termos e `intervals: profile`."
  no_robust_error:
    title: Sem erro-padrão robusto
    text: "Não há erro-padrão robusto para {coefficients}, que {count:|depende|dependem} de linhas que o modelo ajusta exatamente, como ocorre quando um nível é uma só linha ou um só conglomerado. {count:|Fica|Ficam} sem teste nem intervalo; os outros coeficientes não são afetados. Se isso importa, agrupe os níveis ou use `std_errors: model`."
  poisson_limit:
    title: Sem dispersão extra
    text: "As contagens não variam mais do que um modelo de Poisson espera: θ não tem estimativa finita, e os resultados são os de um modelo de Poisson. `family: poisson` os fornece com um parâmetro a menos."
  overdispersed:
    title: Superdispersão
    text: "As contagens variam {ratio} vezes o que o modelo supõe ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente `family: negative_binomial` ou `family: quasipoisson`."
    proportion: "As proporções variam {ratio} vezes o que o modelo supõe ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente `family: quasibinomial`."
    robust: "A resposta varia {ratio} vezes o que a família supõe ({p_value:p}). Os erros-padrão robustos levam isso em conta, mas a verossimilhança e o AIC não; compare os modelos com `test: wald`."
  non_normal:
    title: Resíduos não normais
    text: "Os resíduos têm caudas mais pesadas que as da distribuição normal (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, em amostra pequena, nem os testes. Procure erros nas observações em destaque e algum preditor omitido."
    right: "Os resíduos têm assimetria à direita (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, em amostra pequena, nem os testes. Para uma resposta positiva, tente seu logaritmo ou `family: gamma`."
    left: "Os resíduos têm assimetria à esquerda (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, em amostra pequena, nem os testes. Veja se a resposta tem um teto; para uma proporção, tente `family: quasibinomial`."
    light: "Os resíduos têm caudas mais leves que as da distribuição normal (Shapiro–Wilk, {p_value:p}). Os testes são pouco afetados, mas os intervalos de predição podem ser largos demais. Procure um fator omitido que divida as linhas em dois grupos."
  heteroscedastic:
    title: Heterocedasticidade
    text: "A dispersão dos resíduos muda com os preditores (Breusch–Pagan, {p_value:p}). As estimativas valem, mas seus intervalos e valores-p podem estar errados. Tente `std_errors: hc3`; em um modelo linear de resposta positiva, `family: gamma` pode descrever melhor a dispersão."
    robust: "A dispersão dos resíduos muda com os preditores (Breusch–Pagan, {p_value:p}). Os erros-padrão robustos levam isso em conta, mas os intervalos de predição não. Se eles importam, tente `weights` ou outra `family`."
  nonlinear:
    title: Curvatura não modelada
    text: "Os resíduos fazem uma curva ao longo dos valores ajustados (RESET, {p_value:p}): o modelo superestima em algumas faixas e subestima em outras. Tente o quadrado ou um spline de um preditor, uma interação ou outro `link`."
    variable: "Os resíduos fazem uma curva ao longo de `{variable}` ({p_value:p}): uma única inclinação descreve mal a relação, e as previsões erram em parte da faixa. Tente acrescentar `I({variable}^2)` ou usar `ns({variable}, 3)`."
  autocorrelated:
    title: Autocorrelação
    text: "Linhas vizinhas têm resíduos parecidos (Durbin–Watson {statistic}; {p_value:p}). Se as linhas estão em ordem de tempo, lugar ou grupo, os intervalos são estreitos demais; se a ordem nada significa, ignore esta nota. Inclua a tendência ou o grupo que falta, ou use `std_errors: {{cluster: coluna}}`."
  collinear:
    title: Multicolinearidade
    text: "{terms:code} {terms:|tem|têm} forte sobreposição com os outros termos (inflação da variância de até {vif}). As previsões não são prejudicadas, mas os coeficientes isolados são imprecisos e podem trocar de sinal conforme o modelo. Mantenha na fórmula só uma das variáveis sobrepostas ou combine-as em `data.derive`."
  outlier:
    title: Pontos aberrantes
    text: "{count:|A linha|As linhas} {rows} {count:|está|estão} mais longe do ajuste do que o acaso explica (resíduo studentizado de até {studentized}; Bonferroni, {p_value:p}), o que pode deslocar as estimativas e alargar os intervalos. Procure um erro de registro; só se houver, corrija-o ou exclua-o com `data.filter`."
  influential:
    title: Pontos influentes
    text: "{count:|A linha|As linhas} {rows} {count:|altera|alteram} muito os coeficientes (distância de Cook de até {cooks_distance}), e as conclusões podem depender {count:|dela|delas}. Confira esses dados e compare com uma execução que {count:|a|as} exclua com `data.filter`."
  extrapolation:
    title: Extrapolação
    text: "{rows} {rows:|previsão está|previsões estão} fora da faixa observada de {variables:code}. Os dados não mostram que o modelo vale ali, e os intervalos não levam isso em conta. Mantenha `predict` dentro da faixa ou {rows:|trate-a|trate-as} como conjectura."
  means_interaction:
    title: Médias sob interação
    text: "`{factor}` interage com {others:code}, e suas médias marginais resumem diferenças que não são as mesmas em toda parte. Leia-as junto ao gráfico de efeitos; com outro fator, faça o desdobramento com `means: [{factor} | outro]`."
  not_nested:
    title: Modelos não encaixados
    text: "Os modelos de `{comparison}` não são encaixados: nenhum teste os compara, e eles são apenas ordenados por `{criterion}`. Diferenças menores que cerca de 2 significam pouco. Para pedir só a ordenação, escreva `test: none`."
  selected:
    title: Escolhido por seleção
    text: "Uma busca manteve {chosen} de {candidates} {candidates:|termo candidato|termos candidatos}. Os mesmos dados escolheram e ajustaram o modelo, de modo que os valores-p são pequenos demais, os intervalos, estreitos demais e o ajuste, bom demais. Avalie-o por validação cruzada ou em linhas novas, com `data.holdout`."
  unstable_selection:
    title: Seleção instável
    text: "Nas amostras bootstrap a busca muitas vezes escolheu de outro modo, sobretudo quanto a {terms:code}; este mesmo modelo saiu em {frequency:percent} delas. Outros conjuntos de termos descrevem os dados quase tão bem, portanto não dê muito peso aos que ficaram. Fixe com `keep` os termos sabidamente importantes ou use `method: best_subset` com `average: true`."
  selection_cycle:
    title: Busca em ciclo
    text: "A busca ficou incluindo e retirando {terms:code}, e foi interrompida ao voltar a um modelo já visto. O ponto de parada é em parte arbitrário. Use `enter` menor que `remove`, ou `criterion: aic`."
  no_better_than_noise:
    title: "Pouco além de ruído"
    text: "O modelo selecionado parece explicar {apparent:percent} da variação, mas em linhas que a busca não viu pouco ou nada disso restou (validação cruzada: {cross_validated:percent}). Seus termos e valores-p podem não passar do que uma busca encontra em ruído. Obtenha mais linhas ou parta de poucos termos escolhidos de antemão."
  resampling_skipped:
    title: Busca sem reamostragem
    text: "Com {rows} linhas e {columns} colunas, a busca não foi repetida em reamostras, e não se conhecem sua estabilidade nem seu desempenho em linhas novas. Para repeti-la mesmo assim, escreva `resample: true`."
  term_not_selected:
    title: Pedido ignorado
    text: "A hipótese `{name}` não foi testada, pois cita um coeficiente que este ajuste não tem: uma busca retirou seu termo, ou estas linhas não têm seu nível. Para manter um termo em todos os candidatos de uma busca, liste-o em `keep`."
    means: "A busca retirou um fator de `{name}`, que fica sem médias marginais. Para manter esse fator em todos os candidatos, liste-o em `keep`."
  no_baseline:
    title: Ainda sem referência
    text: "O arquivo de referência `{file}` ainda não existe: nada foi comparado com ele, e {checks} {checks:|verificação foi ignorada|verificações foram ignoradas}. Guarde ali o `results.json` desta execução para a próxima."
    unnamed: "Nenhuma referência foi indicada, e {checks} {checks:|verificação que depende dela foi ignorada|verificações que dependem dela foram ignoradas}. Para {checks:|aplicá-la|aplicá-las}, execute com `--baseline` e um `results.json` anterior."
  few_clusters:
    title: "Poucos conglomerados"
    text: "Os erros-padrão se apoiam em apenas {clusters} conglomerados. Com menos de cerca de 30 eles tendem a ser pequenos demais, o que estreita os intervalos e reduz os valores-p. Trate com cautela os resultados limítrofes ou inclua o conglomerado na fórmula como fator e use `std_errors: hc3`."
  untested_terms:
    title: "Termos não testados"
    text: "A busca ficou sem teste para {terms:code}, como ocorre sob separação ou com poucos conglomerados, e naquele ponto não pôde {terms:|incluí-lo nem retirá-lo|incluí-los nem retirá-los}. Estar ou não no modelo escolhido não é, portanto, evidência sobre {terms:|ele|eles}. Tente `criterion: aic` ou junte os níveis raros em `data.derive`."
  too_few_rows_to_resample:
    title: "Poucas linhas para reamostrar"
    text: "Com {rows} linhas para {columns} coeficientes, a maioria das amostras bootstrap ou das partições tem poucas linhas distintas para ajustar o modelo inicial. A estabilidade da busca e seu desempenho em linhas novas ficam desconhecidos ou pouco confiáveis, e ela pode ter ajustado ruído. Parta de menos termos ou obtenha mais linhas."
