methods:
  by: "A análise foi repetida para cada valor de {by}."
  fit_named: "Em {models:code}, ajustou-se para {response} {kind} por {method}."
  fit: "Para {response}, ajustou-se {kind} por {method}."
  in_models: "Em {models:code}, {sentence}"
  in_all: "Em todos eles, {sentence}"
  ols: mínimos quadrados ordinários
  weighted: mínimos quadrados ponderados
  likelihood: máxima verossimilhança
  quasi: quase-verossimilhança
  firth: verossimilhança penalizada de Firth
  offset: "O preditor linear incluiu {offsets:code} como offset."
  missing: As linhas com valores ausentes foram excluídas (análise de casos completos).
  selection: "{method} pelo {rule} escolheu entre {count} {count:|termo candidato|termos candidatos}, mantendo os termos de ordem inferior de cada interação ou potência (princípio da hierarquia)."
  bootstrap: "A estabilidade da seleção foi avaliada repetindo a busca em {count} amostras bootstrap."
  validation: "O desempenho preditivo foi estimado por validação cruzada com {folds} partições, repetindo a busca em cada uma."
  ranked: "Os modelos foram ordenados por {items}."
  tested: "Os modelos encaixados foram comparados por {items}."
  anova: "Os termos foram avaliados por testes do tipo {items}."
  diagnostics: "Os pressupostos foram verificados com gráficos de resíduos, medidas de influência e {items:|o teste|os testes} {items}."
  means: "As médias marginais foram comparadas por {tests}, a {level} de probabilidade."
  intervals: "Os intervalos de confiança são de {level}, e os testes dos coeficientes são bilaterais."
  profile: "Os intervalos de confiança são de {level} e vêm da verossimilhança perfilada onde a tabela o indica. Os testes dos coeficientes são bilaterais."
  holdout: "As previsões foram avaliadas em {rows} linhas mantidas fora de todo ajuste e seleção."
  holdout_some: "Das {rows} linhas mantidas fora de todo ajuste e seleção, foi possível avaliar {most}."
  holdout_range: "Das {rows} linhas mantidas fora de todo ajuste e seleção, foi possível avaliar de {fewest} a {most}, conforme o modelo."
  software: "Todos os cálculos foram feitos com o lmreport {version}."
  versions: Programas
  seed: Semente aleatória
  data_hash: Dados (SHA-256)
  spec_hash: Especificação (SHA-256)
  spec: A especificação que gerou este relatório
  more_lines: "# … e mais {count} linhas"
  crude: "Cada estimativa bruta veio de um modelo só com aquele preditor, ajustado às mesmas linhas."
  averaged: "Tomou-se a média dos coeficientes ponderada pelos pesos dos modelos, com erros-padrão incondicionais."
