findings:
  rows_dropped:
    single_rows: "{rows} de {total} linhas {rows:|foi excluída por ser a única|foram excluídas por serem as únicas} de seu grupo de {factors:code}. O efeito do grupo ajustaria perfeitamente uma linha assim, que nada informa sobre os coeficientes."
    constant_groups: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} porque o seu grupo de {factors:code} tem o mesmo desfecho extremo em todas as linhas, como só zeros. O efeito do grupo ajustaria perfeitamente essas linhas, que nada informam sobre os coeficientes. Os resultados descrevem os grupos cujo desfecho varia."
    compared: "Para comparar os modelos nas mesmas linhas, {models:code} {models:|foi reajustado|foram reajustados} aqui incluindo as linhas que os efeitos absorvidos ajustam perfeitamente. Isso não muda os coeficientes, mas essas linhas e os efeitos dos seus grupos contam na ordenação e nos testes."
  not_nested:
    effects: "Os modelos de `{comparison}` absorvem efeitos diferentes, e os erros-padrão robustos não permitem testá-los; por isso os modelos são apenas ordenados por `{criterion}`. Para obter a ordenação sem esta nota, escreva `test: none`."
  aliased:
    absorbed: "Não é possível estimar {coefficients}: descontados os efeitos de {factors:code} e os outros termos, não {count:|lhe|lhes} resta variação, como quando um preditor é constante dentro de cada grupo. Os outros coeficientes continuam válidos. {count:|Retire-o|Retire-os} da fórmula, ou compare os grupos com efeitos aleatórios."
    main_effects: "Não há estimativa para {coefficients}, porque os efeitos de {factors:code} e os outros termos já {count:|o|os} incluem. Isso é comum em diferenças em diferenças. A interação continua estimada, e a fórmula pode ficar como está."
  few_clusters:
    absorbed: "Os erros-padrão se baseiam em apenas {clusters} conglomerados. Abaixo de cerca de 30, eles tendem a ser subestimados, o que deixa os intervalos estreitos demais e os valores-p pequenos demais. Trate com cautela os resultados limítrofes."
    two_way: "Uma das duas colunas que definem os conglomerados tem apenas {clusters} deles. Abaixo de cerca de 30, os erros-padrão são pouco confiáveis e muitas vezes subestimados. Compare com os conglomerados apenas da coluna que tem mais."
  negative_variance:
    title: Erros-padrão de duas vias corrigidos
    text: "Os conglomerados definidos por {columns:code} deram variância negativa a alguma combinação dos coeficientes, o que ocorre quando uma das duas colunas tem poucos conglomerados. Essa variância foi fixada em zero; por isso, os erros-padrão são aproximados, e podem faltar testes conjuntos. Compare com conglomerados de uma só coluna."
  incidental_parameters:
    title: Poucas linhas por grupo
    text: "Há apenas {ratio} observações por efeito absorvido. Com tão poucas, os coeficientes de um modelo binário têm viés para longe de zero, seja qual for o número de grupos: com duas linhas por grupo, os coeficientes logísticos dobram. Compare com um modelo linear de mesma fórmula ou com efeitos aleatórios."

panels:
  factor: "{name} ({count} grupos)"
  introduction: "O modelo tem um intercepto próprio para cada grupo de {factors}. Esses efeitos fixos são absorvidos: entram por inteiro no ajuste, mas não são listados."
  slopes: "Assim, os coeficientes vêm apenas da variação dentro dos grupos. O que é constante dentro de um grupo não pode enviesá-los, e o seu efeito não pode ser estimado. Uma variável omitida do modelo, que mude dentro dos grupos junto com um preditor, ainda pode enviesá-los."
  redundant: "Alguns efeitos absorvidos são redundantes, porque os fatores se sobrepõem ou os seus grupos formam conjuntos desconexos. Só {free} dos {total} são estimáveis, e os graus de liberdade levam isso em conta."
  within: "Com os efeitos absorvidos, o modelo explica {overall:percent} da variação (R²). Os preditores explicam {within:percent} da variação dentro dos grupos (R² intragrupo)."
  unclustered: "Os erros-padrão supõem que os resíduos de um mesmo grupo são independentes. Se as mesmas unidades são acompanhadas no tempo, é mais seguro usar erros-padrão robustos com as unidades como conglomerados."
  no_leverage: "Há grupos demais para calcular a alavancagem das linhas, e por isso a influência de linhas individuais não foi verificada."
  tile: da variação dentro dos grupos explicada (R² intragrupo)
  with_effects: "{text}, com os efeitos absorvidos"
  effect: "efeito de {name}"
  average: "Os valores referem-se à média dos efeitos absorvidos. Se os grupos absorvidos estão aninhados nos conglomerados, só as diferenças entre valores têm erro-padrão."
  predictions: "Uma previsão inclui os efeitos dos grupos da linha; por isso, uma linha de um grupo novo fica sem previsão. Com erros-padrão robustos, ou com um número muito grande de grupos, as previsões não têm intervalos."
  method: "Foram absorvidos efeitos fixos de {factors}."
  method_dropped: "As linhas que esses efeitos ajustavam perfeitamente foram excluídas."
  summary: "Ele absorve os efeitos de {factors}, e por isso descreve diferenças dentro desses grupos."
  dropped: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} porque os efeitos absorvidos {rows:|a|as} ajustam perfeitamente."
  crude: "As estimativas brutas também levam em conta os grupos."
  source: Efeitos absorvidos
  flow: Ajustadas perfeitamente pelos efeitos absorvidos

fit_notes:
  r_squared_within: "R² intragrupo: proporção da variação dentro dos grupos explicada pelos preditores. O R² conta também o que os efeitos absorvidos explicam."
