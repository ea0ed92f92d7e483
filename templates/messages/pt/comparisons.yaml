comparison:
  many: "Modelos para {response}"
  best: "`{best}` tem o menor {criterion}."
  ahead: "Dos {count} modelos comparados, `{best}` tem o menor {criterion}, {delta} abaixo do de `{rival}`."
  close: "Dos {count} modelos comparados, `{best}` tem o menor {criterion}, mas o de `{rival}` é só {delta} maior, e os dados mal os distinguem."
  tied: "Dos {count} modelos comparados, `{best}` e `{rival}` empatam no menor {criterion}."
  improves: "O {test} favorece `{larger}` em relação a `{smaller}` ({p:p})."
  no_better: "O {test} não mostra ganho claro de `{larger}` sobre `{smaller}`, que é mais simples ({p:p})."
  ranking: "Modelos ordenados pelo {criterion}"
  overdispersion: "Para levar em conta a superdispersão, as log-verossimilhanças são divididas por ĉ = {value}, que é estimado no maior modelo e conta como um parâmetro em k. Uma média de modelos leva ĉ em conta, mas os erros-padrão de cada modelo são os da sua família."
  ranking_note: "Quanto menor o {criterion}, melhor; o melhor modelo está em destaque. k: número de parâmetros estimados. Δ: diferença para o melhor {criterion}; abaixo de 2 é quase empate. Peso: proporção da evidência que cabe a cada modelo."
  jacobian: A verossimilhança de uma resposta transformada foi levada à escala original e difere da que aparece na seção do modelo.
  selected: "† Este modelo foi escolhido por uma busca nos mesmos dados, e por isso parece aqui melhor do que é."
  tests: Testes entre modelos encaixados
  tests_note: Um p pequeno indica que os termos adicionais do modelo maior melhoram o ajuste mais do que se esperaria por acaso.
  tests_selected: Um destes modelos foi escolhido por uma busca, e o valor-p não leva isso em conta.
  side: Coeficientes lado a lado
  sums_note: "SQ: soma de quadrados. SQ extra: redução da SQ do resíduo devida aos termos adicionais do modelo maior."

rivals:
  caption: Os modelos comparados e os dados
  look: Um bom modelo passa pelo meio dos pontos em toda a sua extensão.

averaged:
  caption: "Média ponderada dos coeficientes de {count} {count:|modelo|modelos} para {response}"
  note: "A média usa os pesos dos modelos, e um coeficiente conta como zero no modelo que não o tem. Os erros-padrão incluem a incerteza sobre qual é o melhor modelo. Importância: soma dos pesos dos modelos que têm o termo."
  clear: "Na média ponderada de {count} {count:|modelo|modelos}, {names:|o intervalo|os intervalos} de {level} {names:|exclui|excluem} o zero para {names}."
  none_clear: "Na média ponderada de {count} {count:|modelo|modelos}, nenhum preditor tem intervalo de {level} que exclua o zero."
  lost_title: "Menos claro na média dos modelos"
  lost: "Alguns efeitos parecem claros em `{model}`, mas ficam em dúvida quando se considera a incerteza sobre o melhor modelo: {names}."

findings:
  not_nested:
    title: Nenhum teste entre os modelos
    text: "Os modelos de `{comparison}` não são encaixados dentro de uma família (cada um, caso particular do anterior ou do seguinte): nenhum teste os compara, e eles são apenas ordenados por `{criterion}`. Diferenças abaixo de cerca de 2 significam pouco. Para obter a ordenação sem esta nota, escreva `test: none`."
    zeros: "Os modelos de `{comparison}` tratam os zeros de modos diferentes: o teste χ² não é válido entre eles, e eles são apenas ordenados por `{criterion}`. Diferenças abaixo de cerca de 2 significam pouco. Para obter a ordenação sem esta nota, escreva `test: none`."
