families:
  tweedie: Tweedie
  beta: beta

kinds:
  glm:
    tweedie_log: uma regressão Tweedie (ligação logarítmica)
    beta_logit: uma regressão beta
  hurdle:
    gamma_log: um modelo de barreira gama (delta-gama)
    other: "um modelo de barreira (família {family}, ligação {link})"
  inflated:
    other: "um modelo inflacionado de zeros (família {family}, ligação {link})"
  generalized_mixed:
    binomial_logit: uma regressão logística mista
    poisson_log: uma regressão de Poisson mista
    negative_binomial_log: uma regressão binomial negativa mista
    other: "um modelo linear generalizado misto (família {family}, ligação {link})"
  hurdle_mixed:
    other: "um modelo de barreira com efeitos aleatórios (família {family}, ligação {link})"
  inflated_mixed:
    other: "um modelo inflacionado de zeros com efeitos aleatórios (família {family}, ligação {link})"

methods:
  residual_checks: "Os pressupostos foram verificados com gráficos de resíduos quantílicos e {items:|o teste|os testes} {items}."
  laplace: "máxima verossimilhança, com a aproximação de Laplace"

columns:
  power: Potência
  precision: Precisão

captions:
  wald: "Testes de Wald do tipo {type} para os termos de {model}"

diagnostics:
  quantiles_pearson: "Resíduos de Pearson de {model}"

sentences:
  whole: Estas médias são da resposta como um todo, incluídos os zeros.

zeros:
  introduction:
    hurdle: "{response} é zero em {observed} das linhas, e por isso o modelo tem duas partes. A parte dos zeros, `{formula}`, dá a probabilidade de um zero. A segunda parte dá a média dos valores maiores que zero. A média geral é essa média multiplicada pela probabilidade de um valor maior que zero."
    truncated: "{response} é zero em {observed} das linhas, e por isso o modelo tem duas partes. A parte dos zeros, `{formula}`, dá a probabilidade de um zero. A segunda parte descreve as contagens maiores que zero, por uma distribuição de contagens da qual se retiram os zeros (truncada em zero). Os seus coeficientes referem-se à média dessa distribuição antes do truncamento. A média geral combina as duas partes."
    inflated: "{response} é zero em {observed} das linhas, e o modelo tem duas partes. A parte dos zeros, `{formula}`, dá a probabilidade de um zero extra, isto é, de uma linha que só pode ser zero; essa probabilidade é de {probability}, em média. A segunda parte dá a contagem média das demais linhas, algumas das quais são zero por acaso. A média geral é essa contagem média multiplicada pela probabilidade de não ser um zero extra."
  parts:
    zero: {title: parte dos zeros, response: "{response} = 0", opening: "**A probabilidade de um zero**"}
    extra: {title: parte dos zeros, response: "um zero extra em {response}", opening: "**A probabilidade de um zero extra**"}
    positive: {title: valores acima de zero, response: "{response} acima de zero", opening: "**Os valores acima de zero**"}
    truncated: {title: contagens acima de zero, response: "{response} antes do truncamento", opening: "**As contagens acima de zero**"}
    counts: {title: parte das contagens, response: "{response} sem os zeros extras", opening: "**As contagens, sem os zeros extras**"}
  whole: "**As duas partes juntas**"
  term: "Parte dos zeros: {term}"
  equation: P( ) é a probabilidade.
  methods:
    hurdle: "A probabilidade de um zero foi modelada por regressão logística (`{formula}`), em conjunto com os valores maiores que zero. As médias e as previsões combinam as duas partes, com intervalos pelo método delta."
    inflated: "A probabilidade de um zero extra foi modelada por regressão logística (`{formula}`), em conjunto com as contagens. As médias e as previsões combinam as duas partes, com intervalos pelo método delta."
    tweedie: A potência da Tweedie foi estimada junto com os outros parâmetros.
  rootogram:
    caption: "Contagens observadas e esperadas de {model} (rootograma suspenso)"
    axis: Raiz quadrada da frequência
    look: Cada barra deve terminar perto da linha tracejada.
    note: A curva mostra quantas observações o modelo espera em cada contagem, e as barras que pendem dela mostram quantas ocorreram. Uma barra que termina abaixo da linha tracejada tem mais observações do que o esperado.
    grouped: "Os zeros têm uma barra própria, na extrema esquerda. Cada uma das outras barras abrange {width} valores da contagem."
    beyond: "Contagens acima de {count} não aparecem ({share} das linhas)."

assumptions:
  zeros: {what: Sem excesso de zeros, test: contagem de zeros}

findings:
  separation:
    density: "Não há estimativa finita de {coefficients}, pois a verossimilhança não para de subir à medida que {count:|ele cresce|eles crescem} em módulo. Isso ocorre quando, para certos valores dos preditores, todas as linhas têm a menor ou a maior resposta possível. Os outros coeficientes são estimados com as linhas restantes. Junte os níveis dessas linhas ou exclua-as com `data.filter`."
    groups: "O desvio-padrão entre os grupos de `{group}` é extremamente grande ({std_dev}), e a aproximação de Laplace falha. Ou os grupos e os preditores ajustam o desfecho quase exatamente, ou os eventos são raros e os grupos, pequenos. As estimativas e os testes não são confiáveis. Se o desfecho quase não varia dentro de um grupo, analise uma linha por grupo; senão, retire o efeito aleatório e use `{group}` como conglomerado em `std_errors`."
  zero_boundary:
    title: Parte dos zeros no limite
    text: "Para certos valores dos preditores, a probabilidade de um zero extra tende a 0 ou a 1, e não há estimativa finita de {coefficients}. Os outros coeficientes e as previsões continuam válidos. Use menos termos na parte dos zeros ou junte os níveis envolvidos."
    hurdle: "Para certos valores dos preditores, a resposta nunca é zero ou é sempre zero, e não há estimativa finita de {coefficients}. Os outros coeficientes são estimados com as linhas restantes. Use menos termos na parte dos zeros ou junte os níveis envolvidos."
    absent: "A distribuição das contagens explica sozinha todos os zeros. A probabilidade de um zero extra é estimada em 0; a parte dos zeros fica sem coeficientes finitos, e os outros resultados são os do modelo sem ela. Remova `zeros` para obter os mesmos resultados com menos parâmetros."
  family_boundary:
    title: Parâmetro no limite
    text: "O parâmetro `{parameter}` da família foi estimado no limite do seu domínio ({value}): a família não descreve bem a resposta, e os intervalos ignoram a incerteza sobre esse parâmetro. Procure valores extremos nos dados ou tente outra `family`."
    poisson: "A potência da Tweedie foi estimada em 1, o limite do seu domínio, como ocorre com contagens e com quantidades em unidades inteiras. Os intervalos podem estar errados. Tente `family: poisson` ou `negative_binomial`."
    gamma: "A potência da Tweedie foi estimada em 2, o limite do seu domínio, como ocorre quando não há zeros. O ajuste é então o de um modelo gama; `family: gamma` o fornece com um parâmetro a menos."
  excess_zeros:
    title: Mais zeros do que o esperado
    text: "A resposta é zero em {observed} linhas, e o modelo espera cerca de {expected} ({p_value:p}). Por isso, as probabilidades previstas de zero e os intervalos não são confiáveis. Tente `zeros: inflated` ou `zeros: hurdle`."
    poisson: "A resposta é zero em {observed} linhas, e o modelo espera cerca de {expected} ({p_value:p}). Por isso, as probabilidades previstas de zero e os intervalos não são confiáveis. Tente `family: negative_binomial`, `zeros: inflated` ou `zeros: hurdle`."
  group_failed:
    no_zeros: "No grupo `{group}`, `{subject}` nunca é zero: não há parte dos zeros a ajustar, e o grupo fica sem resultados; os outros grupos não são afetados. Remova `zeros` ou exclua o grupo com `data.filter`."
