equation:
  more: "+ … (mais {count} termos)"
  mean: E( ) é o valor esperado
  probability: P( ) é a probabilidade
  plain: "{expected}. Os coeficientes estão arredondados."
  brackets: "{expected}; uma condição entre colchetes vale 1 quando é verdadeira e 0 quando não é. Os coeficientes estão arredondados."
  groups: A mesma equação, grupo a grupo
  learned: "Os termos de {variables:code} usam constantes calculadas a partir dos dados, e a equação não pode ser aplicada à mão. Use `predict`."

prevalence:
  errors: "Um modelo de Poisson superestima os erros-padrão de uma resposta 0/1; `std_errors: hc0` os corrige."

subjects:
  mean: "a média de {response}"
  geometric_mean: "a média geométrica de {response}"
  rate: "a taxa de {response}"
  probability: "a probabilidade de {response}"
  probability_per_unit: "a probabilidade de {response} em uma unidade de exposição"
  prevalence: "a probabilidade de {response}"
  odds: "a chance de {response}"

conditions:
  step: "a cada {amount} a mais"
  units: "a cada aumento de {amount}"
  days: "a cada {amount} {step:|dia|dias} a mais"
  double: cada vez que dobra
  tenth: a cada aumento de 10%
  levels: "para {end} em relação a {start}"
  range: "em {end} em relação a {start}"
  where: "quando {name} é {value}: {condition}"
  net: "quando {name} é {value}, descontada a mesma diferença quando é {baseline}: {condition}"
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
  between: "{condition}, {subject} é {end} em vez de {start} (na escala {link}, {change}; IC de {level}: {low} a {high})."
  on_link: "{condition}, {subject} tem uma mudança que só pode ser estimada na escala {link} ({change}; IC de {level}: {low} a {high})."
  unknown: "{condition}, os dados não permitem estimar a diferença."
  curved: A relação é modelada por uma curva, e por isso a mudança depende do valor de partida.
  incomplete: "Quando um preditor tem muitas comparações, só aparecem a menor e a maior, que exageram a diferença típica."
  widened: Seus intervalos são alargados para levar em conta essa escolha (Bonferroni).
  averaged: "Quando um preditor interage com vários outros, seu efeito é a média sobre os que não são citados."
  no_terms: O modelo não tem preditores e prevê o mesmo valor para todas as linhas.
  held: Cada comparação mantém fixos os outros preditores.
  cause: Trata-se de associações; se elas refletem causa e efeito depende de como os dados foram coletados.
  selected: Os intervalos ignoram a busca que escolheu o modelo e são, por isso, estreitos demais.
  chance: Com tantos preditores, alguns podem mostrar um efeito claro por mero acaso.
  more: "A tabela de coeficientes tem mais {count} {count:|preditor|preditores}."
  more_clear: "A evidência também é clara para {names}."
  unadjusted: Os intervalos destas frases não têm ajuste para comparações múltiplas, e podem discordar dos testes de médias.
  nested: Para um fator aninhado, toma-se a média sobre os níveis que ele tem dentro de cada nível do fator externo.
  held_at: Os outros preditores numéricos são fixados em suas médias, e toma-se a média sobre os níveis dos outros fatores.
  forced: "{condition}, a própria fórmula não admite diferença, e nenhuma foi estimada."
  pooled: "Quando os dados não sustentam uma interação, o efeito de cada variável é a média sobre as outras variáveis dessa interação."
  more_products: "A tabela de testes tem outras interações, com evidência mais fraca."
  same_rate: "O modelo só tem um offset: espera a mesma taxa em todas as linhas, e um total proporcional à exposição."
  offset_only: "O modelo não tem preditores, e suas previsões dependem só do offset."
