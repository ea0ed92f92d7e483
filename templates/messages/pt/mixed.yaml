kinds:
  linear_mixed:
    other: um modelo linear misto

methods:
  reml: máxima verossimilhança restrita (REML)
  mixed_ml: máxima verossimilhança

findings:
  singular_fit:
    title: Ajuste singular
    text: "Entre os efeitos aleatórios {effects:code} de `{grouping}`, um foi estimado como inteiramente determinado pelos outros. O ajuste é válido, mas os dados não sustentam tantos efeitos aleatórios. Tente menos inclinações aleatórias ou torne-as não correlacionadas com `||`."
    variance: "A variância de {effects:code} entre os grupos de `{grouping}` foi estimada como zero: os grupos não diferem mais do que se esperaria por acaso. O ajuste é válido, e o termo pode ficar se reflete o delineamento."
    correlation: "A correlação de {effects:code} entre os grupos de `{grouping}` foi estimada como exatamente 1 ou −1, o que costuma indicar que um deles quase não varia. O ajuste é válido, mas a correlação não deve ser interpretada. Elimine a correlação com `||` ou retire a inclinação aleatória."
  laplace_error:
    title: Aproximação de Laplace imprecisa
    text: "Cada grupo tem pouca informação para a aproximação de Laplace, e a verossimilhança exata tem o máximo longe destas estimativas. Nem os coeficientes nem as variâncias são confiáveis. Para estimar efeitos médios na população, retire o efeito aleatório e use os seus grupos como conglomerados em `std_errors`."
    std_dev: "Cada grupo tem pouca informação para a aproximação de Laplace. Ela estima o desvio-padrão de `{name}` em {estimate}, enquanto a verossimilhança exata daria cerca de {corrected}, uma diferença de {std_errors} erros-padrão. Trate as variâncias, o ICC e o R² como aproximados. Para estimar efeitos médios na população, retire o efeito aleatório e use os seus grupos como conglomerados em `std_errors`."
    coefficient: "Cada grupo tem pouca informação para a aproximação de Laplace. Ela estima o coeficiente `{name}` em {estimate}, enquanto a verossimilhança exata daria cerca de {corrected}, uma diferença de {std_errors} erros-padrão. Trate os coeficientes e as variâncias como aproximados. Para estimar efeitos médios na população, retire o efeito aleatório e use os seus grupos como conglomerados em `std_errors`."
  few_groups:
    title: Poucos grupos
    text: "`{grouping}` tem apenas {groups} grupos, e por isso a variância entre eles é muito incerta, assim como qualquer comparação entre grupos. Se só estes grupos interessam, como é comum com blocos, use `{grouping}` como fator de efeito fixo."
  non_normal_groups:
    title: Efeitos de grupo não normais
    text: "Os efeitos aleatórios de `{grouping}` para `{effect}` não parecem normais (Shapiro–Wilk, {p_value:p}). Os coeficientes são pouco afetados, mas os intervalos das variâncias e das previsões para grupos novos não são confiáveis. Procure um preditor omitido que difira entre os grupos."
  outlying_group:
    title: Grupos discrepantes
    text: "{count:|O grupo|Os grupos} {groups:code} de `{grouping}` {count:|fica|ficam} mais longe dos demais em `{effect}` do que se esperaria por acaso (até {size} desvios-padrão; Bonferroni, {p_value:p}), o que infla a variância entre grupos. Verifique se há erro de registro, ou algo que {count:|o|os} distinga."
  influential_group:
    title: Grupos influentes
    text: "Retirar {count:|o grupo|qualquer um dos grupos} {groups:code} de `{grouping}` mudaria bastante os coeficientes (distância de Cook de até {cooks_distance}), e as conclusões podem depender {count:|dele|deles}. Confira esses dados, e compare com uma execução sem {count:|ele|eles}."
  nonlinear:
    groups: "Os efeitos de grupo mostram curvatura ao longo de `{variable}` ({p_value:p}): uma reta descreve mal a relação, e os grupos parecem variar mais do que de fato variam. Tente acrescentar `I({variable}^2)` ou usar `ns({variable}, 3)`."
  few_events:
    no_firth: "O desfecho mais raro ocorre {events} {events:|vez|vezes}, para {coefficients} {coefficients:|coeficiente|coeficientes}. Com menos de dez eventos por coeficiente, as estimativas tendem a ser exageradas e os intervalos, pouco confiáveis. Use menos termos."
  heteroscedastic:
    no_weights: "A variância dos resíduos muda com os preditores ou com os valores ajustados ({p_value:p}). As estimativas continuam válidas, mas seus intervalos e valores-p podem estar errados. Tente transformar a resposta."
  repeated_rows:
    title: Identificadores repetidos
    text: "As {rows} linhas têm apenas {ids} valores distintos de `{id}`, e o modelo as trata como independentes. Linhas com o mesmo `{id}` costumam ser parecidas, o que torna errados os intervalos e os valores-p. Acrescente `(1 | {term})` à fórmula."

mixed:
  intercept: intercepto
  slope: "inclinação de {variable}"
  effect: "efeito de {name}"
  residual: Linhas dentro dos grupos
  groups: "{grouping} divide as linhas em {count} grupos de {size}."
  nested: "Dentro dos grupos de {outer}, {grouping} forma {count} grupos menores de {size}."
  equal: "{low} {low:|linha|linhas} cada"
  unequal: "{low} a {high} linhas"
  idea: Linhas de um mesmo grupo tendem a ser parecidas, e por isso trazem menos informação do que igual número de linhas independentes. O modelo leva isso em conta dando a cada grupo um intercepto próprio, um efeito aleatório que eleva ou abaixa todos os valores do grupo, e estima quanto esses interceptos variam.
  idea_slopes: Linhas de um mesmo grupo tendem a ser parecidas, e por isso trazem menos informação do que igual número de linhas independentes. O modelo leva isso em conta dando a cada grupo coeficientes próprios, chamados efeitos aleatórios, e estima quanto eles variam.
  idea_coefficients: A tabela de coeficientes descreve um grupo típico, e os seus intervalos consideram a variação entre grupos.
  no_spread: "Os grupos de {grouping} não diferem quanto a {effect} mais do que se esperaria por acaso."
  level_range: "Em cerca de 95% dos grupos de {grouping}, a média de {response}{where} fica a até {amount} da média {reference}."
  level_range_link: "Em cerca de 95% dos grupos de {grouping}, o intercepto{where} fica a até {amount} do intercepto {reference}, na escala {link}."
  level_log: "Em cerca de 95% dos grupos de {grouping}, o valor esperado de {response}{where} fica entre {low} e {high} vezes o {reference}."
  level_logit: "Em cerca de 95% dos grupos de {grouping}, a chance de {response}{where} fica entre {low} e {high} vezes a {reference}."
  typical_group: "do grupo típico"
  own_outer: "do grupo de {outer} que o contém"
  shares_scale: "As inclinações e as proporções da variância estão na escala {link}."
  far_zero: "Os interceptos dos grupos de {grouping} referem-se a {variable} = 0, muito fora da faixa dos dados, e por isso a sua variação diz pouco. Centrar {variable} a tornaria interpretável."
  at_zero: " (com as variáveis de inclinação aleatória em zero ou no nível de referência)"
  slope_range: "Em cerca de 95% dos grupos de {grouping}, o coeficiente do grupo ({effect}) fica entre {low} e {high}."
  effect_spread: "Em cerca de 95% dos grupos de {grouping}, o coeficiente do grupo ({effect}) fica a até {amount} do coeficiente do grupo típico."
  icc: "Da variação que os preditores não explicam, {share:percent} está entre os grupos (a correlação intraclasse, ICC)."
  icc_correlation: "Da variação que os preditores não explicam, {share:percent} está entre os grupos. Assim, duas linhas de um mesmo grupo têm correlação de {icc} (a correlação intraclasse, ICC)."
  r_squared: "Os preditores, sozinhos, explicam {marginal:percent} de toda a variação (R² marginal) e, junto com os grupos, {conditional:percent} (R² condicional)."
  components: "Variação entre e dentro dos grupos de {model}"
  table_note: "DP: desvio-padrão de um efeito entre os grupos, com intervalo aproximado."
  share_note: "Proporção: porcentagem da variância não explicada pelos preditores."
  share_slopes: A proporção de um agrupamento inclui a variância devida às suas inclinações aleatórias, na média das linhas.
  correlation: "Nos grupos de {grouping}, a correlação entre {first} e {second} é {value}."
  weighted: O DP residual é o de uma linha de peso 1, e as proporções são as de uma linha de peso médio.
  link_scale: "Os efeitos de grupo estão na escala {link}."
  departure: Diferença em relação ao grupo típico
  caterpillar: "O efeito de cada grupo em {model}"
  caterpillar_note: "Os grupos estão ordenados pelo efeito, com intervalos de {level}; os coloridos diferem claramente do grupo típico. As estimativas são encolhidas em direção a zero, sobretudo nos grupos com poucas linhas."
  spaced: "Quando há muitos grupos, só aparecem {count}, igualmente espaçados do menor ao maior."
  lines: "Grupos de {grouping} ao lado do grupo típico, em {model}"
  lines_note: A linha contínua é o ajuste do próprio grupo, a tracejada é o do grupo típico, e os pontos são os dados do grupo. A linha de um grupo é um meio-termo entre os seus pontos e a tracejada.
  lines_chosen: "Estes {shown} dos {count} grupos cobrem a faixa dos efeitos, do menor ao maior."
  lines_held: "As duas linhas são médias sobre os valores que os demais preditores têm no grupo."
  normality: "Normalidade dos efeitos de grupo de {model}"
  normality_note: "O modelo supõe que os efeitos de grupo são normais. Se forem, os pontos seguem a reta, e cerca de {level} deles ficam dentro da faixa."
  standardized: Efeito padronizado
  influence: "Os grupos mais influentes de {model}"
  influence_note: "A distância de Cook mede quanto os coeficientes mudariam se o grupo inteiro fosse excluído, mantidas as variâncias. Um valor acima de 1 é grande."
  method: "A parte aleatória incluiu {terms}."
  method_term: "{effects} para cada {grouping} ({count} grupos)"
  method_r_squared: O ICC e os R² seguiram Nakagawa, Johnson e Schielzeth (2017).
  df_satterthwaite: Os graus de liberdade vieram da aproximação de Satterthwaite.
  df_kenward_roger: Os erros-padrão e os graus de liberdade vieram do método de Kenward e Roger.
  refitted: Os modelos mistos foram reajustados por máxima verossimilhança para a comparação.
  boundary: "O teste de um efeito aleatório é conservador, pois uma variância não pode ser negativa: o valor-p pode chegar a cerca do dobro do que deveria ser."
  liberal: "Com menos de {df} graus de liberdade no denominador, como aqui, um teste por máxima verossimilhança dá valores-p pequenos demais. Prefira os testes F da análise de variância do modelo maior, por REML."
  cv: CV intragrupo (%)
  tile_cv: coeficiente de variação intragrupo
  tile_r_squared: "da variação explicada pelos preditores ({conditional:percent} com os grupos)"
  tile_holdout: "REQM nas linhas de teste ({null} só com os grupos)"
  tile_brier: "escore de Brier nas linhas de teste ({null} só com os grupos)"
  holdout_null: Sem preditores, só os grupos
  prevalence: "Um modelo de Poisson superestima os erros-padrão de uma resposta 0/1, e por isso estes intervalos são largos demais."
  tile_groups: "grupos de {grouping}"
  typical: Os valores são de um grupo típico, cujos efeitos aleatórios valem zero.
  equation: Esta é a equação de um grupo típico, à qual cada grupo soma os seus próprios efeitos.
  anova_note: "Cada teste F tem os seus próprios graus de liberdade do denominador (GL den.). Os termos que só variam entre grupos têm menos."
  anova_squares: O quadrado médio é F vezes a variância residual; por isso, estas somas de quadrados não compõem um total.
  anova_at_zero: "Um termo que interage com um preditor numérico é testado onde esse preditor vale zero. Para testá-lo na média do preditor, centre o preditor."
  fit_reml: A log-verossimilhança, o AIC e o BIC vêm do REML, e por isso só servem para comparar modelos com os mesmos preditores.
  predictions: A previsão para uma linha de um grupo conhecido inclui o efeito desse grupo. As demais linhas recebem a previsão para um grupo típico.

model:
  grouping: Agrupamento

columns:
  grouping: Agrupamento
  varies: O que varia
  group_count: Grupos
  variance: Variância
  share: Proporção
  icc: ICC
  r_squared_marginal: R² marginal
  r_squared_conditional: R² condicional
  df_denominator: GL den.

diagnostics:
  more_groups: Verificação dos grupos
