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
  success: Aprovado

table:
  label: "Tabela {number}"
  cut: "Só aparecem {shown} das {rows} linhas. Para gravar todas, escreva `export: [csv]` em `report`."

figure:
  label: "Figura {number}"
  axes: "{y} em função de {x}"
  sampled: "Os pontos são uma amostra aleatória de {shown} das {rows} linhas; as estimativas usam todas."
  dense: Onde os pontos se sobrepõem, as células mais escuras contêm mais pontos.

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
  qaic: QAIC
  qaicc: QAICc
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
  without: Sem essas linhas
  residual_sum_sq: "SQ do resíduo"
  residual_deviance: "Desvio residual"
  extra_sum_sq: "SQ extra"
  extra_deviance: "Redução"
  of_smaller: "Menor"
  of_larger: "Maior"
  deviance_test: "Desvio (χ²)"
  deviance_share: "Proporção parcial"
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
