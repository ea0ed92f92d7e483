kinds:
  penalized:
    gaussian_identity: um modelo linear penalizado
    binomial_logit: uma regressão logística penalizada
    poisson_log: uma regressão de Poisson penalizada
    other: "um modelo linear generalizado penalizado (família {family}, ligação {link})"

methods:
  penalized: minimização do desvio penalizado

columns:
  penalty: Penalidade
  size: Termos
  cv_error: Erro de validação cruzada

no_errors:
  note: "A penalidade encolhe deliberadamente estas estimativas em direção ao efeito nulo; por isso, elas não têm erros-padrão, intervalos nem valores-p."
  coefficients: "Um termo que não aparece tem coeficiente zero."
  residuals: A penalidade aproxima os valores ajustados da sua média, e por isso os resíduos crescem com eles mesmo em um modelo adequado.
  clean_title: Verificado em parte
  partly_checked: "Um modelo penalizado não tem valores-p, e por isso só se verifica se há curvatura nos seus resíduos."
  clean: "Os resíduos não mostram curvatura. Os demais pressupostos não foram verificados, pois importam para os valores-p, que este modelo não tem. A influência de linhas individuais também não foi verificada."
  unchecked: "Não foi possível verificar se há curvatura nos resíduos deste modelo. Os demais pressupostos não foram verificados, pois importam para os valores-p, que este modelo não tem."
  ratio: "As estimativas estão na escala {link}. {ratio}: exp(estimativa)."
  unbounded: "{condition}, {subject} é {change}."
  between: "{condition}, {subject} é {end} em vez de {start}."
  none: "{condition}, {subject} não muda no modelo."
  groups_plot: "Coeficientes de {model} por {by}"
  diagnostics: "A linearidade foi verificada com gráficos de resíduos e o teste RESET."
  fit_note: "Estas medidas vêm das mesmas linhas a que o modelo foi ajustado e, por isso, são otimistas."
  methods: "As médias marginais foram estimadas sem intervalos nem testes."

lasso:
  lasso: O lasso
  elastic_net: "A rede elástica (α = {alpha})"
  ridge: A regressão ridge
  rules:
    1se: "a maior cujo erro na validação cruzada em {folds} partições fica a até um erro-padrão do mínimo"
    min: "a de menor erro na validação cruzada em {folds} partições"
    given: "fixada de antemão"
  search: "{method} manteve {chosen} de {candidates} {candidates:|termo candidato|termos candidatos} com penalidade de {penalty}, {rule}."
  refitted: "Esses termos foram então reajustados sem penalidade. Eles incluem os termos de ordem inferior de cada interação ou potência."
  why: "A penalidade encolhe todos os coeficientes em direção a zero, o que introduz algum viés, mas torna as previsões mais estáveis. Os erros-padrão usuais não levam em conta esse viés, nem a escolha dos termos nos mesmos dados, e por isso o modelo não tem valores-p nem intervalos."
  whole: "Um termo com vários coeficientes, como um fator, é mantido ou retirado por inteiro."
  repeated: "A penalidade foi escolhida de novo em cada reamostra."
  at_end: "O erro de validação cruzada ainda caía na menor penalidade testada; os dados pedem, portanto, pouco encolhimento."
  groups: "A validação cruzada da penalidade manteve as linhas de cada {group} na mesma partição."
  methods: "{method} partiu de {count} {count:|termo candidato|termos candidatos}. A penalidade foi de {penalty}, {rule}."
  methods_by: "{method} partiu de {count} {count:|termo candidato|termos candidatos}. Cada grupo teve a sua penalidade, {rule}."
  methods_responses: "{method} partiu de {count} {count:|termo candidato|termos candidatos}. Cada resposta teve a sua penalidade, {rule}."
  methods_columns: "O ajuste seguiu Friedman, Hastie e Tibshirani (2010), com colunas padronizadas, e com as de um mesmo termo penalizadas em conjunto."
  methods_refit: "Os termos escolhidos foram reajustados sem penalidade."
  path:
    caption: "Os coeficientes de {model} conforme a penalidade varia"
    axis: Coeficiente padronizado
    look: "Os termos entram pela direita, à medida que a penalidade cai. A linha tracejada é a penalidade do modelo."
    length: "Para um termo com vários coeficientes, a curva mostra o tamanho conjunto deles (norma euclidiana), que nunca é negativo."
    first: "Só aparecem os primeiros {shown} termos a entrar."
    others: Outros termos
  curve:
    caption: "Erro de {model} a cada penalidade, na validação cruzada em {folds} partições"
    squared: Erro quadrático médio
    deviance: Desvio médio
    look: "Menor é melhor. A faixa tem um erro-padrão de cada lado."
    chosen: Penalidade do modelo
    least: Menor erro
  table:
    title: As penalidades em tabela
    caption: "As penalidades testadas para {model}"
    note: "A linha em destaque é a mais próxima da penalidade do modelo."

findings:
  selected:
    penalized: "A penalidade manteve {chosen} de {candidates} {candidates:|termo candidato|termos candidatos} e encolheu os coeficientes em direção a zero; por isso o modelo não tem erros-padrão nem valores-p."
  unsettled_path:
    title: Penalidades sem convergência
    text: "O ajuste não convergiu em {penalties} {penalties:|valor|valores} da penalidade ({penalty} ou menos), nos dados completos ou em uma partição da validação cruzada. Nesses valores o erro de validação cruzada não é confiável, e a escolha da penalidade também não. Reduza `alpha`, use o `link` padrão da família ou fixe um número em `penalty`."
    harmless: "O ajuste não convergiu em {penalties} {penalties:|valor|valores} da penalidade ({penalty} ou menos), nos dados completos ou em uma partição da validação cruzada. Nesses valores os coeficientes e o erro não são confiáveis, mas isso não afetou a penalidade do modelo."
  resampling_skipped:
    only_folds: "Com {rows} linhas e {columns} colunas, o bootstrap demoraria demais para ser feito por padrão, e a seleção passou apenas por validação cruzada. Não se sabe, portanto, com que frequência cada termo seria escolhido. Para fazer o bootstrap mesmo assim, escreva `resample: true`."
  repeated_rows:
    folds: "As {rows} linhas têm apenas {ids} valores distintos de `{id}`, e a validação cruzada pôs linhas com o mesmo `{id}` em partições diferentes. Essas linhas costumam ser parecidas, e por isso a penalidade sai pequena demais e o ajuste na validação cruzada, otimista demais. Indique `{id}` em `resample.group`."
  unstable_selection:
    lasso: "Nas amostras bootstrap, a penalidade escolheu muitas vezes outros termos, sobretudo no caso de {terms:code}, e chegou exatamente a este modelo em {frequency:percent} delas. Outros conjuntos de termos preveem quase tão bem, portanto não dê muito peso aos que ficaram. Liste em `keep` os termos sabidamente importantes ou reduza `alpha`, para que termos correlacionados entrem juntos."
  no_better_than_noise:
    lasso: "O modelo selecionado parece explicar {apparent:percent} da variação, mas explicou pouco ou nada em linhas que não tinha visto (validação cruzada: {cross_validated:percent}). Seus termos podem ter sido escolhidos por acaso. Colete mais dados ou parta de menos termos."

sentences:
  shrunken: "A penalidade encolhe deliberadamente estes efeitos; por isso, eles tendem a ser pequenos demais e não têm intervalos."
