assumptions:
  caption: "Testes dos pressupostos de {model}"
  note: Um p pequeno é evidência contra o pressuposto. Só há alerta se o afastamento também for grande o bastante para importar, e se p continuar pequeno depois de considerado o número de testes.
  sampled: O teste de Shapiro–Wilk usa uma amostra aleatória das linhas. O mesmo vale para os testes de Levene e de Bartlett e para o λ de Box–Cox, quando aparecem.
  verdicts:
    none: Sem sinal de problema
    slight: Apenas um sinal fraco
    note: Veja a nota
    warning: Veja o alerta
  shapiro_wilk: {what: Normalidade, test: Shapiro–Wilk}
  breusch_pagan: {what: Homocedasticidade, test: Breusch–Pagan}
  spread_fitted: {what: Homocedasticidade nos valores ajustados, test: Cook–Weisberg}
  durbin_watson: {what: Sem autocorrelação positiva, test: Durbin–Watson}
  reset: {what: Linearidade, test: RESET}
  dispersion: {what: Sem superdispersão, test: χ² de Pearson}

panels:
  fitted: {title: Linearidade, look: "Os pontos devem se espalhar em torno de zero, sem curva."}
  normal: {title: Normalidade dos resíduos, look: "Os pontos devem seguir a reta, quase todos no envelope."}
  spread: {title: Homocedasticidade, look: "Os pontos não devem subir nem descer ao longo do eixo."}
  leverage: {title: Pontos influentes, look: "Nenhum deve passar das curvas tracejadas (Cook 0,5 e 1)."}
  order: {title: Ordem das linhas, look: "Não deve haver tendência nem ciclos."}
  histogram: {title: Histograma, look: "As barras devem seguir a curva normal."}
  box: {title: Boxplot, look: "A caixa deve estar centrada em zero."}
  calibration: {title: Calibração, look: "Os pontos devem ficar perto da diagonal."}
  roc: {title: Curva ROC, look: "Quanto mais acima da diagonal, melhor. AUC = {auc}."}
  holdout: {title: "", look: "Os pontos devem ficar perto da diagonal, por igual dos dois lados."}
  no_leverage:
    title: "Pontos influentes"
    look: "Nenhuma linha chega à distância de Cook de 0,5."
  even_leverage:
    title: "Pontos influentes"
    look: "A alavancagem é constante. Nenhum ponto deve passar de 0,5."

diagnostics:
  none: Este ajuste não deixa resíduos que possam ser examinados.
  residuals: "Análise de resíduos de {model}"
  standardized_note: Os resíduos estão em unidades do seu desvio-padrão.
  quantile_note: Os resíduos quantílicos têm distribuição normal padrão se o modelo estiver certo, qualquer que seja a família; os de uma resposta discreta são aleatorizados.
  deviance_note: Uma família de quase-verossimilhança não define distribuição, e seus resíduos não precisam ser normais.
  simulated_note: "A faixa é um envelope de 95%: mostra onde os pontos caem em dados simulados a partir do modelo."
  exact_note: Se o modelo estiver certo, cada ponto tem 95% de probabilidade de ficar dentro da faixa.
  labels_note: As linhas mais extremas estão identificadas.
  sampled: "Os pontos são uma amostra aleatória de {shown} linhas, mais as linhas mais extremas."
  distribution: "Ordem e distribuição dos resíduos de {model}"
  predictors: "Resíduos de {model} em função dos preditores"
  predictors_note: Uma curva ou um funil em um painel sugere que o modelo descreve mal o efeito daquele preditor.
  influence: "Influência de cada linha sobre {model}"
  cutoff: "Ponto de corte usual: {value}"
  cutoffs: Ponto de corte
  beyond: Linhas além do corte
  cutoffs_note: Os pontos de corte são regras práticas, e algumas linhas os ultrapassam mesmo em um modelo adequado. Procure as que se destacam das demais.
  dfbetas: "DFBETAS de {model}"
  dfbetas_note: O DFBETAS mede quanto um coeficiente muda, em erros-padrão, quando uma linha é excluída.
  dfbetas_fewer: Só aparecem os coeficientes que mais mudam.
  calibration: "Calibração e discriminação de {model}"
  calibration_note: "As linhas são agrupadas pela probabilidade prevista, e as barras são intervalos de {level}. O modelo foi ajustado a essas mesmas linhas, e por isso se sairá um pouco pior em linhas novas."
  quantiles_raw: "Quantis dos resíduos de {model}"
  quantiles_weighted: "Quantis dos resíduos ponderados de {model}"
  quantiles_deviance: "Quantis dos componentes do desvio de {model}"
  vif: "Multicolinearidade em {model}"
  vif_note: "FIV (fator de inflação da variância): quantas vezes a variância do coeficiente de um termo aumenta por ele ser correlacionado com os outros. Um valor acima de 10 é alto."
  condition: "Número de condição: {value}."
  notable: "Observações em destaque de {model}"
  notable_note: A tabela lista as linhas que ultrapassam algum ponto de corte, a partir da maior distância de Cook. Os valores além do corte estão em negrito.
  sensitivity: "Coeficientes de {model} sem {count:|a linha mais influente|as linhas mais influentes}"
  sensitivity_note: "Linhas excluídas: {rows}. Mudanças acima de um erro-padrão estão em negrito. A tabela mostra quanto os resultados dependem dessas linhas; isso, por si só, não é motivo para removê-las."
  more_residuals: Mais sobre os resíduos
  more_influence: Pontos influentes
  more_collinearity: Multicolinearidade
  gvif_note: "FIVG (fator de inflação da variância generalizado): quantas vezes a variância dos coeficientes de um termo aumenta por ele ser correlacionado com os outros. Como cresce com os GL do termo, julgue por FIVG^(1/GL), que é alto acima de 10."
  vif_dummies: "Uma interação é sempre correlacionada com seus próprios fatores, mesmo em um delineamento balanceado; um valor alto nesses termos não é defeito."

findings:
  overdispersed:
    title: Superdispersão
    text: "As contagens têm {ratio} vezes a variância que o modelo espera ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente `family: negative_binomial` ou `family: quasipoisson`."
    proportion: "As proporções têm {ratio} vezes a variância que o modelo espera ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente `family: quasibinomial`."
    robust: "A resposta tem {ratio} vezes a variância que o modelo espera ({p_value:p}). Os erros-padrão robustos levam isso em conta, mas a verossimilhança e o AIC não; compare os modelos com `test: wald`."
    no_quasi_count: "As contagens têm {ratio} vezes a variância que o modelo espera ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente `family: negative_binomial`."
    no_quasi_proportion: "As proporções têm {ratio} vezes a variância que o modelo espera ({p_value:p}), o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Tente um efeito aleatório para cada linha, `(1 | id)`."
  non_normal:
    title: Resíduos não normais
    text: "Os resíduos têm caudas mais pesadas que as da distribuição normal (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, se a amostra for pequena, os testes também não. Procure erros nas observações em destaque e algum preditor omitido."
    right: "Os resíduos têm assimetria à direita (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, se a amostra for pequena, os testes também não. Para uma resposta positiva, tente seu logaritmo ou `family: gamma`."
    left: "Os resíduos têm assimetria à esquerda (Shapiro–Wilk, {p_value:p}). Os intervalos de predição não são confiáveis e, se a amostra for pequena, os testes também não. Veja se a resposta tem um teto; para uma proporção, tente `family: quasibinomial`."
    light: "Os resíduos têm caudas mais leves que as da distribuição normal (Shapiro–Wilk, {p_value:p}). Os testes são pouco afetados, mas os intervalos de predição podem ser largos demais. Procure um fator omitido que divida as linhas em dois grupos."
  heteroscedastic:
    title: Heterocedasticidade
    text: "A variância dos resíduos muda com os preditores ou com os valores ajustados ({p_value:p}). As estimativas continuam válidas, mas seus intervalos e valores-p podem estar errados. Tente `std_errors: hc3`."
    grows: "A variância dos resíduos cresce com os valores ajustados ({p_value:p}). As estimativas continuam válidas, mas seus intervalos e valores-p podem estar errados. Tente o logaritmo da resposta ou `family: gamma`."
    other: "A variância dos resíduos muda com os preditores ou com os valores ajustados ({p_value:p}). As estimativas continuam válidas, mas seus intervalos e valores-p podem estar errados. Tente `weights`, uma transformação da resposta ou outra `family`."
    robust: "A variância dos resíduos muda com os preditores ou com os valores ajustados ({p_value:p}). Os erros-padrão robustos levam isso em conta, mas os intervalos de predição não. Se eles importam, tente `weights` ou outra `family`."
  nonlinear:
    title: Curvatura não modelada
    text: "Os resíduos mostram curvatura ao longo dos valores ajustados (RESET, {p_value:p}): o modelo superestima em algumas faixas e subestima em outras. Tente o quadrado ou um spline de um preditor, uma interação ou outro `link`."
    variable: "Os resíduos mostram curvatura ao longo de `{variable}` ({p_value:p}): uma reta descreve mal a relação, e as previsões erram em parte da faixa. Tente acrescentar `I({variable}^2)` ou usar `ns({variable}, 3)`."
    factors: "Os resíduos mostram curvatura ao longo dos valores ajustados (RESET, {p_value:p}): os efeitos dos fatores não são aditivos. Tente uma interação ou uma transformação da resposta."
    no_link: "Os resíduos mostram curvatura ao longo dos valores ajustados (RESET, {p_value:p}): o modelo superestima em algumas faixas e subestima em outras. Tente o quadrado ou um spline de um preditor, uma interação ou uma transformação da resposta."
  autocorrelated:
    title: Autocorrelação
    text: "Linhas vizinhas têm resíduos parecidos (Durbin–Watson {statistic}; {p_value:p}). Se as linhas estão em ordem de tempo, lugar ou grupo, os intervalos são estreitos demais; se a ordem nada significa, ignore esta nota. Inclua a tendência que falta, ou os grupos como efeito aleatório, `(1 | grupo)`."
    experiment: "Linhas vizinhas têm resíduos parecidos (Durbin–Watson {statistic}; {p_value:p}). Se elas são do mesmo bloco, parcela ou indivíduo, os tratamentos podem ter sido testados com o resíduo errado; se a ordem nada significa, ignore esta nota. Descreva o delineamento na fórmula, como em `Error(bloco/parcela)` ou `(1 | individuo)`."
  collinear:
    title: Multicolinearidade
    text: "{terms:code} {terms:|tem|têm} forte correlação com os outros termos (inflação da variância de até {vif}). As previsões não são prejudicadas, mas os coeficientes individuais são imprecisos e podem trocar de sinal quando um termo entra ou sai. Se há variáveis que medem a mesma coisa, combine-as em `data.derive`. Não retire um tratamento, uma exposição em estudo ou um confundidor para reduzir a inflação."
    treatment: "{asked:code} {asked:|tem|têm} forte correlação com os outros termos (inflação da variância de até {vif}); os dados mal separam seus efeitos, e os intervalos são largos. Mantenha no modelo o objeto do estudo. Veja se um termo correlacionado mede a mesma coisa ou foi medido depois dele; se esse termo é um confundidor, os intervalos largos estão corretos."
  outlier:
    title: Pontos discrepantes
    text: "{count:|A linha|As linhas} {rows} {count:|está|estão} mais longe do valor ajustado do que se esperaria por acaso (resíduo studentizado de até {studentized}; Bonferroni, {p_value:p}), o que pode distorcer o ajuste. Procure um erro de registro. Só se houver um, corrija a linha ou exclua-a com `data.filter`."
  influential:
    title: Pontos influentes
    text: "{count:|A linha|As linhas} {rows} {count:|altera|alteram} muito os coeficientes (distância de Cook de até {cooks_distance}), e as conclusões podem depender {count:|dela|delas}. Confira esses dados e compare com uma execução que {count:|a|as} exclua com `data.filter`."
  leverage_one:
    title: Linhas ajustadas exatamente
    text: "O modelo ajusta exatamente {count:|a linha|as linhas} {rows}, qualquer que seja a resposta, como ocorre quando um nível tem uma só linha. Alguns coeficientes dependem apenas {count:|dela|delas} e não podem ser verificados. Agrupe os níveis raros em `data.derive`."
  unchecked:
    title: Pressupostos não verificados
    text: Os resíduos deste tipo de modelo não são verificados, e por isso este relatório não mostra se os seus pressupostos são atendidos.
