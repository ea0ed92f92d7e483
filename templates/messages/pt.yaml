# Todas as palavras do relatório, em português do Brasil. docs/report.md explica os campos entre chaves.

number:
  decimal: ","
  group: "."
  percent: "{value}%"

list:
  last: "{first} e {last}"
  more: "mais {count}"

findings:
  rows_dropped:
    title: Linhas excluídas
    text: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}. Os resultados descrevem as linhas completas e podem enganar se as demais forem diferentes delas. Preencha as lacunas ou retire essas colunas da fórmula."
    shared: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}, contando as colunas de outros modelos desta resposta, para que todos sejam comparáveis. Os resultados descrevem as linhas completas e podem enganar se as demais forem diferentes delas. Para que cada modelo use todas as linhas que puder, escreva `missing: per_model` em `data`."
  empty_level:
    title: Nível vazio
    text: "Nenhuma linha utilizável tem {levels:code} em `{variable}`, de modo que o modelo nada diz sobre {levels:|esse nível|esses níveis}; a referência é `{reference}`. Se isso for inesperado, confira `data.filter` e os valores ausentes."
  numeric_codes:
    title: Códigos ajustados como reta
    text: "`{variable}` assume apenas os valores {codes} e entrou no modelo como uma reta. Se forem códigos de categorias, essa inclinação não tem significado: escreva `factor({variable})` na fórmula."
  new_level:
    title: Nível nunca observado
    text: "{rows} {rows:|linha a prever tem|linhas a prever têm} {levels:code} em `{variable}`, que o ajuste nunca viu, e por isso {rows:|fica|ficam} sem previsão. Confira a grafia ou agrupe os níveis raros em `data.derive`."
    holdout: "{rows} {rows:|linha de teste tem|linhas de teste têm} {levels:code} em `{variable}`, que o ajuste nunca viu, e por isso {rows:|fica|ficam} fora das medidas de erro. Agrupe os níveis raros em `data.derive` ou escolha outro `data.holdout`."
  group_failed:
    title: Grupo não ajustado
    text: "Não foi possível ajustar o grupo `{group}` ({reason}), que fica sem resultados; os outros grupos não são afetados. Simplifique o modelo ou exclua o grupo com `data.filter`."
  aliased:
    title: Termos redundantes
    text: "Não é possível estimar {coefficients}: os dados não {count:|o|os} distinguem dos outros termos, como ocorre com uma variável repetida ou uma casela vazia. Os valores ajustados valem, mas os coeficientes confundidos não têm significado isolado. Retire o termo redundante da fórmula."
  perfect_fit:
    title: Ajuste perfeito
    text: "O modelo ajusta exatamente todas as linhas, e não resta erro com que construir testes ou intervalos. Verifique se algum preditor foi calculado a partir da resposta e retire-o da fórmula."
    saturated: "O modelo tem tantos coeficientes quanto linhas: reproduz os dados, e seu ajuste não pode ser verificado. Retire termos da fórmula, começando pela interação de maior ordem."
  leverage_one:
    title: Linhas que ajustam a si mesmas
    text: "O modelo ajusta exatamente {count:|a linha|as linhas} {rows}, qualquer que seja a resposta, como ocorre quando um nível tem uma só linha. Alguns coeficientes dependem apenas {count:|dela|delas} e não podem ser verificados. Agrupe os níveis raros em `data.derive`."
  not_converged:
    title: Sem convergência
    text: "O ajuste não chegou a um máximo dentro do domínio da família `{family}` com a ligação `{link}`. As estimativas não são confiáveis, e não há testes nem intervalos. Tente o `link` padrão da família ou menos termos."
  separation:
    title: Separação
    text: "Os preditores determinam perfeitamente o desfecho em {rows} {rows:|linha|linhas}, e não há estimativa finita de {coefficients}. Os outros coeficientes se apoiam nas linhas restantes. Em um modelo logístico, `firth: true` dá estimativas finitas; ou junte os níveis que têm um só desfecho."
    complete: "Os preditores determinam perfeitamente o desfecho em todas as {rows} linhas: não há estimativa finita de {coefficients}, e o ajuste parece melhor do que será em dados novos. Verifique se algum preditor foi derivado do desfecho. Em um modelo logístico, `firth: true` dá estimativas finitas."
    counts: "As contagens são todas zero em {rows} {rows:|linha|linhas} que os preditores isolam, e não há estimativa finita de {coefficients}. Os outros coeficientes se apoiam nas linhas restantes. Junte os níveis que só têm zeros ou exclua-os com `data.filter`."
  few_events:
    title: Poucos eventos
    text: "O desfecho mais raro ocorre {events} {events:|vez|vezes}, para {coefficients} {coefficients:|coeficiente|coeficientes}. Com menos de dez para cada um, as estimativas tendem a ser exageradas e os intervalos, pouco confiáveis. Use menos termos ou `firth: true`."
    firth: "O desfecho mais raro ocorre {events} {events:|vez|vezes}, para {coefficients} {coefficients:|coeficiente|coeficientes}. A correção de Firth reduz o viés, mas as estimativas continuam imprecisas. Use menos termos e `intervals: profile`."
  poisson_limit:
    title: Sem dispersão extra
    text: "As contagens não variam mais do que um modelo de Poisson espera: θ não tem estimativa finita, e os resultados são os de um modelo de Poisson. `family: poisson` os fornece com um parâmetro a menos."
  overdispersed:
    title: Superdispersão
    text: "As contagens variam {ratio} vezes o que o modelo supõe ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente `family: negative_binomial` ou `family: quasipoisson`."
    proportion: "As proporções variam {ratio} vezes o que o modelo supõe ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente `family: quasibinomial`."
    robust: "A resposta varia {ratio} vezes o que a família supõe ({p_value:p}). Os erros-padrão robustos levam isso em conta, mas a verossimilhança e o AIC não; compare os modelos com `test: wald`."
  non_normal:
    title: Resíduos não normais
    text: "Os resíduos têm caudas mais pesadas que as da distribuição normal (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, em amostra pequena, nem os testes. Procure erros nas observações em destaque e algum preditor omitido."
    right: "Os resíduos têm assimetria à direita (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, em amostra pequena, nem os testes. Para uma resposta positiva, tente seu logaritmo ou `family: gamma`."
    left: "Os resíduos têm assimetria à esquerda (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, em amostra pequena, nem os testes. Veja se a resposta tem um teto; para uma proporção, tente `family: quasibinomial`."
    light: "Os resíduos têm caudas mais leves que as da distribuição normal (Shapiro–Wilk, {p_value:p}). Os testes são pouco afetados, mas os intervalos de predição podem ser largos demais. Procure um fator omitido que divida as linhas em dois grupos."
  heteroscedastic:
    title: Heterocedasticidade
    text: "A dispersão dos resíduos muda com os preditores (Breusch–Pagan, {p_value:p}). As estimativas valem, mas seus intervalos e valores-p podem estar errados. Tente `std_errors: hc3` ou uma família cuja variância acompanhe a média, como `family: gamma`."
    robust: "A dispersão dos resíduos muda com os preditores (Breusch–Pagan, {p_value:p}). Os erros-padrão robustos levam isso em conta, mas os intervalos de predição não. Se eles importam, tente `weights` ou outra `family`."
  nonlinear:
    title: Curvatura não modelada
    text: "Os resíduos fazem uma curva ao longo dos valores ajustados (RESET, {p_value:p}): o modelo superestima em algumas faixas e subestima em outras. Tente o quadrado ou um spline de um preditor, uma interação ou outro `link`."
    variable: "Os resíduos fazem uma curva ao longo de `{variable}` ({p_value:p}): uma única inclinação descreve mal a relação, e as previsões erram em parte da faixa. Tente acrescentar `I({variable}^2)` ou usar `ns({variable}, 3)`."
  autocorrelated:
    title: Autocorrelação
    text: "Linhas vizinhas têm resíduos parecidos (Durbin–Watson {statistic}; {p_value:p}). Se as linhas estão em ordem de tempo, lugar ou grupo, os intervalos são estreitos demais; se a ordem nada significa, ignore esta nota. Inclua a tendência ou o grupo que falta, ou use `std_errors: {{cluster: coluna}}`."
  collinear:
    title: Multicolinearidade
    text: "{terms:code} {terms:|tem|têm} forte sobreposição com os outros termos (inflação da variância de até {vif}). As previsões não são prejudicadas, mas os coeficientes isolados são imprecisos e podem trocar de sinal conforme o modelo. Mantenha na fórmula só uma das variáveis sobrepostas ou combine-as em `data.derive`."
  outlier:
    title: Pontos aberrantes
    text: "{count:|A linha|As linhas} {rows} {count:|está|estão} mais longe do ajuste do que o acaso explica (resíduo studentizado de até {studentized}; Bonferroni, {p_value:p}), o que pode deslocar as estimativas e alargar os intervalos. Procure um erro de registro; só se houver, corrija-o ou exclua-o com `data.filter`."
  influential:
    title: Pontos influentes
    text: "{count:|A linha|As linhas} {rows} {count:|altera|alteram} muito os coeficientes (distância de Cook de até {cooks_distance}), e as conclusões podem depender {count:|dela|delas}. Confira esses dados e compare com uma execução que {count:|a|as} exclua com `data.filter`."
  extrapolation:
    title: Extrapolação
    text: "{rows} {rows:|previsão está|previsões estão} fora da faixa observada de {variables:code}. Os dados não mostram que o modelo vale ali, e os intervalos não levam isso em conta. Mantenha `predict` dentro da faixa ou {rows:|trate-a|trate-as} como conjectura."
  means_interaction:
    title: Médias sob interação
    text: "`{factor}` interage com {others:code}, e suas médias marginais resumem diferenças que não são as mesmas em toda parte. Leia-as junto ao gráfico de efeitos; com outro fator, faça o desdobramento com `means: [{factor} | outro]`."
  not_nested:
    title: Modelos não encaixados
    text: "Os modelos de `{comparison}` não são encaixados: nenhum teste os compara, e eles são apenas ordenados por `{criterion}`. Diferenças menores que cerca de 2 significam pouco. Para pedir só a ordenação, escreva `test: none`."
  selected:
    title: Escolhido por seleção
    text: "Uma busca (`{method}`, por `{criterion}`) manteve {chosen} de {candidates} termos candidatos. Os mesmos dados escolheram e ajustaram o modelo, de modo que os valores-p são pequenos demais, os intervalos, estreitos demais e o ajuste, bom demais. Avalie-o por validação cruzada ou em linhas novas, com `data.holdout`."
  unstable_selection:
    title: Seleção instável
    text: "Nas amostras bootstrap a busca muitas vezes escolheu de outro modo, sobretudo quanto a {terms:code}; este mesmo modelo saiu em {frequency:percent} delas. Outros conjuntos de termos descrevem os dados quase tão bem, portanto não dê muito peso aos que ficaram. Fixe com `keep` os termos sabidamente importantes ou use `method: best_subset` com `average: true`."
  selection_cycle:
    title: Busca em ciclo
    text: "A busca ficou incluindo e retirando {terms:code}, e foi interrompida ao voltar a um modelo já visto. O ponto de parada é em parte arbitrário. Use `enter` menor que `remove`, ou `criterion: aic`."
  no_better_than_noise:
    title: Nada além de ruído
    text: "O modelo selecionado parece explicar {apparent:percent} da variação, mas em linhas que a busca não viu não foi melhor que a média (validação cruzada: {cross_validated:percent}). Seus termos e valores-p são o que uma busca encontra em puro ruído. Obtenha mais linhas ou parta de poucos termos escolhidos de antemão."
  resampling_skipped:
    title: Busca sem reamostragem
    text: "Com {rows} linhas e {columns} colunas, a busca não foi repetida em reamostras, e não se conhecem sua estabilidade nem seu desempenho em linhas novas. Para repeti-la mesmo assim, escreva `resample: true`."
  term_not_selected:
    title: Pedido ignorado
    text: "A hipótese `{name}` trata de um termo que a busca retirou e não foi testada. Para manter esse termo em todos os candidatos, liste-o em `keep`."
    means: "A busca retirou um fator de `{name}`, que fica sem médias marginais. Para manter esse fator em todos os candidatos, liste-o em `keep`."
  no_baseline:
    title: Ainda sem referência
    text: "O arquivo de referência `{file}` ainda não existe: nada foi comparado com ele, e {checks} {checks:|verificação foi ignorada|verificações foram ignoradas}. Guarde ali o `results.json` desta execução para a próxima."
