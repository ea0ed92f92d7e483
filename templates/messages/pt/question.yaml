sections:
  tables: Resultados lado a lado
  warnings: Outros alertas

summary:
  primary: "O modelo principal é `{model}`, {kind} para {response}."

focus:
  range_of_means: "A maior média é a de {highest} ({highest_mean}), e a menor, a de {lowest} ({lowest_mean})."
  range_of_medians: "A maior mediana é a de {highest} ({highest_mean}), e a menor, a de {lowest} ({lowest_mean})."
  adjusted: "As estimativas são ajustadas por {names}."
  dropped: "A busca retirou {names}, objeto do estudo, e este modelo não estima {names:|seu efeito|seus efeitos}. Isso não significa que o efeito seja nulo."
  adjustments: "As estimativas também são ajustadas por {names}, cujos coeficientes não aparecem."
  all_coefficients: Todos os coeficientes
  all_effects: Efeitos de todos os preditores
  basis: "Os coeficientes de {names} só têm sentido em conjunto, como uma curva."

captions:
  focus: "Coeficientes de interesse em {model}"

# Each explains one column of the table of fit.
fit_notes:
  r_squared: "R²: proporção da variação explicada."
  cv_percent: "CV: coeficiente de variação, o DP residual em porcentagem da média."
  deviance: "Desvio (deviance): medida da falta de ajuste."
  null_deviance: "Desvio nulo: o desvio de um modelo sem preditores."
  r_squared_marginal: "R² marginal: proporção da variação explicada pelos preditores."
  r_squared_conditional: "R² condicional: proporção explicada pelos preditores e pelos grupos juntos."
  icc: "ICC: proporção da variação não explicada que está entre os grupos."
  auc: "AUC: área sob a curva ROC."
  aic: "AIC, AICc e BIC comparam modelos ajustados às mesmas linhas; quanto menor, melhor."

model:
  margins: Efeitos marginais médios

detail:
  equation: Equação
  rival: Ajuste, efeitos e diagnóstico
  more_figures: Mais figuras
  abridged: "Outras tabelas e figuras foram omitidas aqui; o formato HTML as traz em seções recolhidas. Para imprimi-las também, escreva `detail: full` em `report`."

margins:
  caption: "{response}, na média das linhas, segundo {model}"
  slope: Inclinação
  limits: "{low}\_a\_{high}"
  ratio: Razão
  levels_note: "Cada média é a previsão média quando todas as linhas são postas naquele nível e mantêm os seus outros valores. As diferenças são em relação ao primeiro nível."
  points_note: As probabilidades estão em porcentagem, e suas diferenças, em pontos percentuais.
  slope_note: "A inclinação é a mudança na previsão por unidade da variável, na média das linhas."
  method_note: "IC: intervalo de confiança, pelo método delta."
  ratio_note: "O intervalo de uma razão é calculado na escala logarítmica. O valor-p testa a diferença."
  exposure_note: Cada linha mantém seu próprio offset.
  groups_note: Cada linha mantém os efeitos estimados de seus grupos.
  absent_note: "Um traço marca uma média que os dados não permitem estimar, como a que exige uma combinação de níveis sem linhas."
  plot: "{response}, na média das linhas, segundo `{model}`"
  plot_note: "Cada ponto é a previsão média quando todas as linhas são postas naquele nível. As barras são intervalos de confiança de {level}."
  clear: "No conjunto, {subject} é {end} para {later} (contra {start} para {first}), ou seja, {change} (IC de {level}: {low} a {high})."
  unclear: "No conjunto, {subject} é {end} para {later} (contra {start} para {first}), sem diferença clara ({change}; IC de {level}: {low} a {high})."
  unbounded: "No conjunto, {subject} é {end} para {later} e {start} para {first}; não há como dar um intervalo."
  with_ratio: "A razão entre os dois valores é {ratio} ({low} a {high})."
  slope_clear: "No conjunto, {subject} é {change} {condition} (IC de {level}: {low} a {high})."
  slope_unclear: "No conjunto, {subject} não muda claramente {condition} ({change}; IC de {level}: {low} a {high})."
  slope_unbounded: "No conjunto, {subject} é {change} {condition}; não há como dar um intervalo."
  methods: "Os efeitos marginais são médias sobre as linhas analisadas (padronização por regressão), com erros-padrão pelo método delta."

side:
  kind: "{kind} para {response}."
  "yes": Sim
  "no": Não
  included: Também no modelo
  absorbed: "{name} (absorvido)"
  random: "{name} (aleatório)"
  response: Resposta
  clusters: Conglomerados
  errors: "EP: erro-padrão."
  limits: "IC: intervalo de confiança."
  errors_below: Os erros-padrão estão entre parênteses.
  both_below: "Entre parênteses estão os erros-padrão das estimativas e os intervalos de confiança de {level} das razões."
  limits_below: "Os intervalos de confiança de {level} estão entre parênteses."
  bold: "Uma estimativa está em negrito quando seu intervalo de {level} exclui o zero."
  random_slope: "{name} (efeito aleatório: {effect})"
  other_part: "Os coeficientes fora da parte dos zeros descrevem só a segunda parte do modelo, e não a média geral."
  families: "Cada família mede o desvio a seu modo, e por isso a proporção explicada não serve para ordenar modelos de famílias diferentes."
  zero_part: Os valores da parte dos zeros são razões de chances de um zero.
  for_models: "{models:code}: {note}"
  failed: "{models:code} não {models:|tem|têm} estimativas a mostrar, por falta de convergência ou por separação."

flow:
  caption: Das linhas lidas às linhas analisadas
  step: Etapa
  removed: Excluídas
  left: Restantes
  read: Linhas lidas
  filter: "{name}: `{condition}`"
  only_filter: "`{condition}`"
  held_out: "Linhas de teste: `{condition}`"
  missing: "Valores ausentes em {columns}"
  unusable: Peso zero, ou sem informação para o modelo
  analysed: Analisadas
  models: "Para {models:code}"
  note: Uma linha que falha em várias condições é contada na primeira.
  missing_note: Uma condição também exclui as linhas em que um valor ausente impede de avaliá-la.
  all_analysed: "A tabela descreve as {rows} linhas analisadas."
  more_than_analysed: "A tabela descreve todas as {rows} linhas, das quais `{model}` analisou {analysed}."
  smd: DMP
  smd_note: "DMP: diferença média padronizada entre os dois grupos. Acima de 0,1, os grupos costumam ser considerados desequilibrados."

scores:
  errors: Erros de previsão nas linhas de teste
  caption: "Discriminação e calibração de {model} nas linhas de teste"
  brier: Escore de Brier
  calibration: Calibração
  intercept: Intercepto
  slope: Inclinação
  note: "Estas linhas não foram usadas em nenhum ajuste. AUC: a probabilidade de uma linha com o evento receber previsão maior que a de uma linha sem ele. Escore de Brier: o erro quadrático médio das probabilidades; quanto menor, melhor. Na calibração ideal, o intercepto é 0 e a inclinação é 1. Um intercepto abaixo de 0 indica previsões altas demais, e uma inclinação abaixo de 1, previsões extremas demais."
  tile_auc: "AUC nas linhas de teste ({fitted} nas linhas do ajuste; 0,5 é o acaso)"
  tile_brier: "escore de Brier nas linhas de teste ({null} sem preditores)"
  tile_slope: inclinação da calibração nas linhas de teste (1 é o ideal)
  methods: "Nessas linhas, a discriminação foi medida pela AUC; a acurácia geral, pelo escore de Brier; e a calibração, pelo intercepto e pela inclinação de uma recalibração logística."

methods:
  focus: "Em {models:code}, as estimativas de {focus} foram ajustadas por {adjustments}."
  predictors: "{names:|O preditor|Os preditores} de {models:code} {names:|foi|foram} {names}."
  primary: "{models:|O modelo principal foi|Os modelos principais foram} {models:code}."
  clustered_by: "Os erros-padrão foram robustos a conglomerados, definidos por {names}."
  significance: "O nível de significância foi {alpha}."
  smd: Os grupos foram comparados por diferenças médias padronizadas.

findings:
  term_not_selected:
    margins: "A busca retirou `{name}`, que fica sem efeitos marginais. Para manter essa variável em todos os modelos candidatos, liste-a em `keep`."
  collinear:
    focus: "O objeto do estudo, {asked:code}, tem forte correlação com os outros termos (inflação da variância de até {vif}); os dados mal separam seus efeitos, e os intervalos são largos. Mantenha-o no modelo. Veja se um termo correlacionado mede a mesma coisa ou foi medido depois dele; se esse termo é um confundidor, os intervalos largos estão corretos."
    adjustments: "O modelo é ajustado por {terms:code}, que {terms:|tem|têm} forte correlação com outros termos (inflação da variância de até {vif}), e por isso esses coeficientes são imprecisos. O objeto do estudo, {asked:code}, é menos afetado, e nenhum termo precisa ser retirado."

columns:
  r_squared_within: R² intragrupo

sentences:
  over_rows: Os valores “no conjunto” são médias das previsões sobre as linhas analisadas, mudando só a variável em questão.
