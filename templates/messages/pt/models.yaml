model:
  introduction: "`{model}` é {kind} para {response}, com {rows} linhas e a fórmula `{formula}`."
  cases: "As linhas formam uma tabela de frequências de {cases} casos, com as contagens em {column}. Os resíduos e a influência referem-se a casos individuais."
  weights: "As linhas são ponderadas por {column}."
  aliases: "{names:code} {names:|é|são} o mesmo modelo que este."
  no_figures: Como há muitos modelos, só os preferidos e os selecionados têm figuras e diagnóstico completo.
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
  holdout: "Erros de previsão de {model} nas linhas de teste"

notes:
  coefficients: "EP: erro-padrão. IC: intervalo de confiança."
  link: "As estimativas estão na escala {link}."
  ratio: "As estimativas estão na escala {link}. {ratio}: exp(estimativa). O intervalo refere-se a essa razão."
  standardized: "β padr.: mudança na resposta, em desvios-padrão, quando o preditor aumenta um desvio-padrão."
  per_sd: "Por DP: a estimativa para um aumento de um desvio-padrão no preditor."
  interactions: Quando uma variável está em uma interação, o seu coeficiente próprio é o seu efeito com as outras variáveis da interação em zero ou no nível de referência.
  profile: Os intervalos são da verossimilhança perfilada.
  firth: As estimativas têm a correção de Firth.
  absent: Um traço marca um valor que os dados não permitem estimar.
  not_converged: "**O ajuste não convergiu: estes são os valores em que ele parou, e não estimativas.**"
  robust: "Os erros-padrão são robustos à heterocedasticidade ({kind})."
  clustered: "Os erros-padrão admitem correlação dentro de cada um dos {clusters} conglomerados de {columns:code}."
  clustered_twice: "Os erros-padrão são robustos a conglomerados em duas dimensões, {columns:code}. Os testes usam o menor número de conglomerados, {clusters}."
  selected: † Este modelo foi escolhido por uma busca nos mesmos dados; seus valores-p são pequenos demais e seus intervalos, estreitos demais.
  crude: "Bruta: de um modelo só com aquele preditor, nas mesmas linhas. Ajustada: do modelo com todos os preditores. Inferior e superior são os limites dos intervalos de confiança de {level}."
  anova_1: Cada termo é testado com ajuste pelos termos acima dele.
  anova_2: Cada termo é testado com ajuste por todos os outros, exceto as interações que o contêm.
  anova_robust: O F é uma estatística de Wald baseada nos erros-padrão robustos, e por isso não é uma razão entre os quadrados médios.
  anova_additive: Cada termo é testado com ajuste por todos os outros.
  doubling: "Para {names}, a razão corresponde a dobrar o valor dentro do logaritmo, e não a uma unidade do logaritmo."
  anova_3: Cada termo é testado com ajuste por todos os outros, com contrastes de soma zero.
  effect_size: "η² parcial: quanto este termo explica da variação não explicada pelos outros."
  cv: "Coeficiente de variação: {cv}."
  hypotheses: Os testes são de Wald. Um p pequeno é evidência contra a hipótese.
  deviance_share: "Proporção parcial: quanto este termo explica do desvio não explicado pelos outros."

coefficients:
  plot: "Coeficientes de {model}, com intervalos de confiança de {level}"
  look: Um intervalo é cinza quando cruza a linha tracejada, o que indica que o sentido do efeito é incerto.
  per: "{name}, por {amount}"
  strongest: "Dos {count} coeficientes, só aparecem os {shown} com evidência mais forte."
  powers: "Uma variável e suas potências estão na mesma unidade. Seus coeficientes só têm significado em conjunto; leia a curva no gráfico de efeitos."

effects:
  caption: "{response} segundo o modelo `{model}`"
  intervals: "Faixas e barras são intervalos de confiança de {level} para a média."
  bands: "As faixas são intervalos de confiança de {level} para a média."
  bars: "As barras são intervalos de confiança de {level} para a média."
  partial: Os pontos são os dados, ajustados pelos outros preditores (resíduos parciais).
  observed: Os pontos são os dados.
  omitted: "Há mais {count} {count:|preditor|preditores} sem gráfico."
  scales: Os painéis sem pontos têm escala vertical própria.
  more_levels: "e mais {count}"
  held_numbers: "Os preditores numéricos que não aparecem são fixados em suas médias."
  held_factors: "Toma-se a média sobre os níveis dos fatores que não aparecem."

term_tests:
  sentence: "{verdict} ({test})."
  f: "F({df};\_{residual})\_=\_{value}; {p:p}"
  chi_squared: "χ²({df})\_=\_{value}; {p:p}"
  differ: "**Seus níveis diferem**"
  alike: "Não há diferença clara entre seus níveis"
  differ_overall: "Em média **seus níveis diferem**, mas as diferenças dependem de uma interação"
  alike_overall: "Em média não há diferença clara entre seus níveis, mas as diferenças dependem de uma interação"
  clear: "**Os dados sustentam esta interação**: o efeito de {focal} depende de {others}"
  weak: "A evidência desta interação é fraca"
  none: "Os dados não sustentam esta interação"
  adds: "**Este termo melhora o ajuste**"
  adds_little: "Não está claro que este termo melhore o ajuste"

findings:
  aliased:
    title: Coeficientes não estimáveis
    text: "Não é possível estimar {coefficients}: os dados não {count:|o|os} distinguem dos outros termos, como ocorre quando uma variável repete outra. Os valores ajustados continuam válidos, mas os coeficientes confundidos não têm significado isolado. Retire o termo redundante da fórmula."
    cells: "Não é possível estimar {coefficients}, pois algumas combinações de níveis não têm linhas. Os valores ajustados continuam válidos, mas as médias que dependem dessas combinações ficam sem estimativa. Em um fatorial com testemunha adicional, derive um fator que marque as linhas tratadas e escreva `tratado/(a * b)`."
    nested: "{inner:code} {inner:|está aninhado|estão aninhados} em {outer:code}: algumas combinações de níveis não existem, e {count} {count:|coeficiente fica|coeficientes ficam} sem estimativa. Isso decorre do delineamento, e os testes e as médias o levam em conta. Baseie-se nos testes e nas médias, pois os coeficientes individuais dependem da codificação dos fatores."
    undeclared: "Nos dados, {inner:code} {inner:|está aninhado|estão aninhados} em {outer:code}, e não é possível estimar {coefficients}. As médias levam isso em conta, mas os testes podem não separar esses fatores. Declare o aninhamento na fórmula, como em `externo/interno` ou `tratado/(a * b)`."
  perfect_fit:
    title: Ajuste perfeito
    text: "O modelo ajusta exatamente todas as linhas, e não resta variação residual em que basear testes ou intervalos. Verifique se algum preditor foi calculado a partir da resposta e, nesse caso, retire-o da fórmula."
    saturated: "O modelo tem tantos coeficientes quanto linhas: reproduz os dados, e seu ajuste não pode ser verificado. Retire termos da fórmula, começando pela interação de maior ordem."
  not_converged:
    title: Sem convergência
    text: "O ajuste não convergiu para uma solução válida na família `{family}` com a ligação `{link}`. As estimativas não são confiáveis, e não há testes nem intervalos. Tente menos termos ou outro `link`, e procure valores extremos nos dados."
    risks: "O ajuste não convergiu para uma solução válida. Isso é comum com a ligação `{link}`, que permite a uma probabilidade sair do intervalo de 0 a 1. As estimativas não são confiáveis, e não há testes nem intervalos. Para riscos relativos e diferenças de risco, use a ligação padrão, `logit`, com `margins`."
  separation:
    title: Separação
    text: "Os preditores determinam perfeitamente o desfecho em {rows} {rows:|linha|linhas}, e não há estimativa finita de {coefficients}. Os outros coeficientes são estimados com as linhas restantes. Junte os níveis que têm um só desfecho ou, em um modelo logístico, escreva `firth: true` para obter estimativas finitas."
    complete: "Os preditores determinam perfeitamente o desfecho em todas as {rows} linhas: não há estimativa finita de {coefficients}, e o ajuste parece melhor do que será em dados novos. Verifique se algum preditor foi derivado do desfecho. Em um modelo logístico, `firth: true` dá estimativas finitas."
    counts: "Para certos valores dos preditores ({rows} {rows:|linha|linhas}), as contagens são todas zero, e não há estimativa finita de {coefficients}. Os outros coeficientes são estimados com as linhas restantes. Junte os níveis que só têm zeros ou exclua-os com `data.filter`."
  few_events:
    title: Poucos eventos
    text: "O desfecho mais raro ocorre {events} {events:|vez|vezes}, para {coefficients} {coefficients:|coeficiente|coeficientes}. Com menos de dez eventos por coeficiente, as estimativas tendem a ser exageradas e os intervalos, pouco confiáveis. Use menos termos ou `firth: true`."
    firth: "O desfecho mais raro ocorre {events} {events:|vez|vezes}, para {coefficients} {coefficients:|coeficiente|coeficientes}. A correção de Firth reduz o viés, mas as estimativas continuam imprecisas. Use menos termos e `intervals: profile`."
  poisson_limit:
    title: Sem superdispersão
    text: "As contagens não variam mais do que um modelo de Poisson espera: o θ da binomial negativa não tem estimativa finita, e os resultados são os de um modelo de Poisson. `family: poisson` dá os mesmos resultados com um parâmetro a menos."
  no_robust_error:
    title: Sem erro-padrão robusto
    text: "Não há erro-padrão robusto para {coefficients}, pois os resíduos não trazem informação sobre a sua variância. Isso ocorre quando um nível tem uma só linha, um grupo não tem variação ou um preditor varia em um só conglomerado. {count:|Esse coeficiente fica|Esses coeficientes ficam} sem teste nem intervalo; os outros não são afetados. Se isso importa, agrupe os níveis ou use `std_errors: model`."
  refit_failed:
    title: Reajuste falhou
    text: "Não foi possível reajustar o modelo sem {terms:code}, e por isso a análise do desvio não {terms:|o|os} testa. Use os testes da tabela de coeficientes ou tente o `link` padrão da família."
    profile: "A verossimilhança perfilada de {terms:code} não dá um limite de confiança em um dos lados, e esse limite falta {terms:|no intervalo|nos intervalos}. Os dados talvez não limitem o coeficiente desse lado; não confie tampouco no intervalo de Wald."
  few_clusters:
    title: "Poucos conglomerados"
    text: "Os erros-padrão se baseiam em apenas {clusters} conglomerados. Abaixo de cerca de 30, eles tendem a ser subestimados, o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Trate com cautela os resultados limítrofes ou troque `std_errors` por um efeito aleatório do conglomerado, `(1 | conglomerado)`."
