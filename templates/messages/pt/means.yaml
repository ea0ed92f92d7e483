means:
  test:
    tukey: teste de Tukey
    dunnett: teste de Dunnett
    scott_knott: teste de Scott-Knott
    holm: teste t com o ajuste de Holm
    lsd: teste t (LSD)
  letters: "Médias seguidas de uma mesma letra não diferem entre si pelo {test}, a {level} de probabilidade."
  letters_within: "Dentro de cada nível de {within}, médias seguidas de uma mesma letra não diferem entre si pelo {test}, a {level} de probabilidade."
  letters_both: "Médias seguidas de uma mesma letra, minúscula na coluna e maiúscula na linha, não diferem entre si pelo {test}, a {level} de probabilidade."
  letters_two_tests: "Médias seguidas de uma mesma letra minúscula na coluna não diferem entre si pelo {test}, nem as de uma mesma letra maiúscula na linha pelo {other}, a {level} de probabilidade."
  asterisk: "O asterisco marca a média que difere da testemunha ({control}) pelo {test}, a {level} de probabilidade."
  asterisk_within: "Dentro de cada nível de {within}, o asterisco marca a média que difere da testemunha ({control}) pelo {test}, a {level} de probabilidade."
  msd: "Diferença mínima significativa (DMS): {value}."
  msd_columns: "Diferença mínima significativa (DMS) na coluna: {value}."
  msd_rows: "DMS na linha: {value}."
  on_scale: "{value}, na escala de {response}"
  tukey: Intervalos e valores-p têm o ajuste de Tukey para o número de pares.
  dunnett: Intervalos e valores-p têm o ajuste de Dunnett para o número de comparações com a testemunha.
  holm: Os valores-p têm o ajuste de Holm para o número de pares, e os intervalos, o de Bonferroni.
  lsd: Intervalos e valores-p não são ajustados para o número de pares.
  by_both: "{first} e {second}"
  largest: "Estas são as {shown} maiores de {count} médias. A seção de {model} traz todas."
  elsewhere: "A seção de {model} traz as médias por {subjects}."
  in_full: "Erros-padrão, intervalos e pares"
  caption: "Médias marginais de {response} por {subject}, segundo {model}"
  within: "{factor} dentro de cada nível de {within}"
  plot: "Médias marginais por {factor}, com intervalos de confiança de {level}"
  pairs: "Comparações múltiplas de {subject}"
  all_pairs: Todas as comparações duas a duas
  tests: "Desdobramento de {subject}"
  factors: "As médias dão o mesmo peso aos níveis dos outros fatores."
  numbers: "Os preditores numéricos são fixados em suas médias, ou no ponto médio se só têm dois valores."
  original: "Unidades originais"
  geometric: "Desfeito o logaritmo, obtêm-se as medianas de {response}, que são também suas médias geométricas."
  medians: "Desfeita a transformação, obtêm-se as medianas de {response}, que podem diferir de suas médias."
  brief_medians: "Medianas de {response} por {subject}"
  brief: "Médias de {response} por {subject}"
  brief_geometric: "Médias geométricas de {response} por {subject}"
  ratios: "Comparações múltiplas de {subject}, como razões"
  ratio_of: "As razões comparam médias geométricas de {response}."

findings:
  means_interaction:
    title: Médias na presença de interação
    text: "`{factor}` interage com {others:code}, de modo que as diferenças entre seus níveis variam, e as médias marginais mostram só a diferença média. Para fazer o desdobramento dentro de outro fator, escreva `means: [{factor:yaml | outro}]`."
    trends: "`{factor}` interage com {others:code}, de modo que a tendência não é sempre a mesma, e esta curva mostra só a tendência média. Para ter uma curva em cada nível de outro fator, escreva `trends: [{factor:yaml | outro}]`."
    means_numeric: "`{factor}` interage com {others:code}, de modo que as diferenças entre seus níveis variam, e as médias marginais as mostram em um só valor de {others:code}. Para outros valores, use `predict`."
    trends_numeric: "`{factor}` interage com {others:code}, de modo que a tendência não é sempre a mesma, e esta curva a mostra em um só valor de {others:code}. Para outros valores, use `predict`."

data:
  balanced: "Os níveis de cada fator têm o mesmo número de observações: {factors}."
  balanced_before: "Contadas as linhas excluídas do ajuste, os níveis de cada fator têm o mesmo número de observações: {factors}."
  levels_of: "{name} tem {count} {count:|nível|níveis} com {rows} {rows:|observação|observações} cada"
