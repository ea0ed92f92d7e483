kinds:
  strata:
    other: um modelo linear com estratos de erro

methods:
  strata: mínimos quadrados
  trends: "O efeito de um fator de níveis numéricos foi desdobrado em graus polinomiais sucessivos até o cúbico, e o maior grau significativo foi ajustado às médias marginais por mínimos quadrados generalizados."
  optimum: "O intervalo do ponto crítico de uma quadrática foi calculado pelo método de Fieller."

tiles:
  cv: coeficiente de variação

model:
  trends: Análise de regressão

strata:
  error: "Resíduo ({letter})"
  within: entre as observações dentro desses grupos
  between: "entre os grupos de {grouping}"
  tested: Cada termo é testado com o primeiro resíduo abaixo dele na tabela.
  defined: "O resíduo ({letter}) é a variação {units}{cv}."
  cv: "; CV ({letter}) = {cv}"
  tile: "coeficiente de variação, resíduo ({letter})"
  named: "({letter}) {units}"
  method: "Cada termo foi testado com o resíduo do seu estrato: {errors}. Nas comparações que envolvem mais de um resíduo, usaram-se os graus de liberdade de Satterthwaite."

trends:
  linear: Efeito linear
  quadratic: Efeito quadrático
  cubic: Efeito cúbico
  lack_of_fit: Desvios de regressão
  tests: "Regressão polinomial para {subject}"
  successive: Cada grau da regressão é testado depois dos graus menores.
  degree_1: linear
  degree_2: quadrática
  degree_3: cúbica
  curve: "A resposta é {shape}: {equation} (R²\_=\_{r_squared})."
  none: "Nenhum grau de regressão é significativo a {level} de probabilidade: {equation}."
  maximum: "O máximo da curva é {height}, com {factor} igual a {at}{interval}."
  minimum: "O mínimo da curva é {height}, com {factor} igual a {at}{interval}."
  interval: " (IC de {level}: {low} a {high})"
  median: "{value}, ou uma mediana de {median} para {response}"
  outside: A curva não tem máximo nem mínimo dentro da faixa dos níveis avaliados.
  poor: "Os desvios de regressão são significativos ({p:p}), de modo que nenhum polinômio até o cúbico descreve bem essas médias."
  absent: "Não há regressão para {subject}, porque poucas de suas médias têm erro-padrão."
  symbols: "ŷ: {y}; x: {x}."
  rule: "Cada curva é o polinômio de maior grau significativo a {level} de probabilidade. O seu R² mede o ajuste às médias, e não às observações individuais."
  more: "A seção de {model} traz as curvas de mais {count} {count:|nível|níveis}."
  elsewhere: "A seção de {model} traz também as regressões para {subjects}."
  plot: "{response} em função de {subject}"
  points: "Os pontos são médias marginais, com intervalos de confiança de {level}."
  vertex: Uma linha vertical marca o ponto crítico da curva.

assumptions:
  levene: {what: Homogeneidade de variâncias, test: Levene}
  bartlett: {what: Homogeneidade de variâncias, test: Bartlett}
  variances_by: "Os testes de Levene e de Bartlett comparam a variância dos resíduos entre {factors:|os níveis|as combinações} de {factors}."
  box_cox: "O λ de Box–Cox é {power} (IC de {level}: {low} a {high}). Um λ de 1 dispensa transformar a resposta; 0,5 indica a raiz quadrada; 0, o logaritmo; e −1, o inverso."
  box_cox_wide: "O λ de Box–Cox é {power}, com um intervalo que vai além de ±5."

findings:
  non_normal:
    right_power: "Os resíduos têm assimetria à direita (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, se a amostra for pequena, os testes também não. O λ de Box–Cox, {power}, indica uma transformação: tente `{transformation}` como resposta."
    left_power: "Os resíduos têm assimetria à esquerda (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, se a amostra for pequena, os testes também não. O λ de Box–Cox, {power}, indica uma transformação: tente `{transformation}` como resposta, e veja se ela tem um teto."
  heteroscedastic:
    power: "A variância dos resíduos muda com os preditores ou com os valores ajustados ({p_value:p}). As estimativas continuam válidas, mas seus intervalos e valores-p podem estar errados. O λ de Box–Cox, {power}, indica uma transformação: tente `{transformation}` como resposta."
    grows_power: "A variância dos resíduos cresce com os valores ajustados ({p_value:p}). As estimativas continuam válidas, mas seus intervalos e valores-p podem estar errados. O λ de Box–Cox, {power}, indica uma transformação: tente `{transformation}` como resposta, ou então `family: gamma`."
  no_error_stratum:
    title: Estrato sem resíduo
    text: "Os termos esgotam os graus de liberdade entre os grupos de `{stratum}`, e por isso os termos desse estrato ficam sem testes e sem erros-padrão. Se esses grupos são blocos, indique só as parcelas em `Error()`, como em `bloco + a * b + Error(bloco:a)`. Se são tratamentos, eles não tiveram repetição."
