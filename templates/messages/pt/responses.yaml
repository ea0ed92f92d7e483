responses:
  title: "Análise de {count} variáveis-resposta"
  each: cada resposta
  response: Resposta
  fitted: "O modelo `{model}`, {kind} cuja fórmula é `{formula}`, foi ajustado separadamente a {count} {count:|resposta|respostas}."
  searched: "Para cada uma de {count} {count:|resposta|respostas}, a busca `{model}` selecionou os termos de {kind}."
  clear_in: "O teste de {term} é significativo em {count} delas: {names}."
  clear_in_all: "O teste de {term} é significativo em todas elas."
  clear_in_none: "O teste de {term} não é significativo em nenhuma delas."
  verdicts: Esses testes são ajustados para o número de respostas.
  with_warnings: "Leia os alertas sobre {names} antes de usar esses resultados."
  tests: "Testes dos termos de {model}, para cada resposta"
  tests_and_cvs: "Testes dos termos de {model} e coeficientes de variação, para cada resposta"
  p_adjusted: p ajust.
  cv: "CV ({letter}), %"
  adjusted: "p ajust. é o valor-p do termo, ajustado para o número de respostas pelo método de Benjamini e Hochberg. Está em negrito quando é significativo a uma taxa de falsas descobertas de {level}."
  more_terms: "A tabela omite mais {count} {count:|termo|termos}."
  dropped: Um traço marca um termo que a busca não manteve.
  sorted: As respostas com os menores valores-p vêm primeiro.
  means: "Médias de cada resposta por {subject}, segundo {model}"
  msd: DMS
  msd_columns: DMS, minúsculas
  msd_rows: DMS, maiúsculas
  two_way: "As letras minúsculas comparam os níveis de {factor} dentro de cada nível de {within} pelo {test}, e as maiúsculas, os de {within} dentro de cada nível de {factor} pelo {other}. Médias seguidas de uma mesma letra não diferem entre si a {level} de probabilidade."
  one_by_one: As médias de cada resposta são comparadas em separado, sem ajuste para o número de respostas.
  msd_note: "DMS: diferença mínima significativa."
  medians: "‡ Medianas nas unidades originais, obtidas da análise de {names}. O CV, se houver, é o da escala transformada."
  averaged: "Em {names} há interação significativa: as diferenças mudam com o nível do outro fator, e estas médias mostram só a diferença média."
  transformed: "As respostas transformadas foram analisadas como {names}."
  first: "Mostram-se apenas as primeiras {shown} das {count} respostas; `results.json` traz todas."
  estimates: "Coeficientes de {model}, para cada resposta"
  limits: "Os limites são os de intervalos de confiança de {level}, sem ajuste para o número de respostas."
  more_coefficients: Os demais coeficientes estão na tabela de cada resposta.
  searches: "Termos que {model} manteve, para cada resposta"
  searches_note: O valor da validação cruzada repete toda a busca em cada partição. O outro é medido nas linhas usadas para escolher os termos, e por isso é otimista.
  optimistic: O ajuste é medido nas linhas usadas para escolher os termos, e por isso é otimista.
  kept: Termos mantidos
  no_terms: nenhum
  cross_validated: Validação cruzada
  search: "A busca {model}"
  comparisons: Comparações dos modelos, para cada resposta
  best: Melhor modelo
  by: Critério
  unadjusted: Os valores-p não são ajustados para o número de respostas.
  warned: "Isto ocorre em {count} {count:|modelo|modelos}: {names}."
  by_chance: Cada resposta é verificada em separado; por isso, algumas em cada cem podem receber um alerta por acaso.
  clean: A verificação do ajuste e dos pressupostos de cada resposta não encontrou problema sério.
  more: Mais sobre este modelo
  some_sections: "Apenas {shown} das {count} respostas têm uma seção, a começar pelas que têm alertas; `results.json` traz todas."
  methods: Cada resposta foi analisada com suas próprias linhas completas, e os valores-p de cada termo foram também ajustados para o número de respostas pelo método de Benjamini e Hochberg.
