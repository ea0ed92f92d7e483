reading:
  comma: separado por vírgulas
  semicolon: separado por ponto e vírgula
  tab: separado por tabulações
  space: separado por espaços
  delimiter: "separado por `{value}`"
  decimal_comma: vírgula decimal
  decimal_point: ponto decimal
  sheet: "planilha `{value}`"
  encoding: "codificação {value}"
  skipped_above: "{value} {value:|linha ignorada|linhas ignoradas} acima da tabela"
  skipped_below: "{value} {value:|linha ignorada|linhas ignoradas} abaixo dela"

data:
  read: "{rows:|Foi lida|Foram lidas} {rows} {rows:|linha|linhas} de {files:code} ({reading})."
  simulated: "Foram simuladas {rows} linhas, com a semente {seed}."
  given: "Foram recebidas {rows} linhas em um data frame."
  filtered: "O filtro `{condition}` excluiu {rows} {rows:|linha|linhas}."
  held_out: "Para testar as previsões, {rows} {rows:|linha|linhas} com `{condition}` {rows:|ficou|ficaram} fora de todos os ajustes."
  left: "{rows:|Resta|Restam} {rows} {rows:|linha|linhas}, que esta seção descreve."
  counted: "`{column}` dá o número de casos que cada linha representa, e os resumos das outras colunas contam esses casos."
  derived: "{columns:|Coluna calculada|Colunas calculadas}: {columns:code}."
  dropped: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}."
  cases: Casos
  for_models: "Em {models}, {text}"
  days: "{days} dias"
  numbers: Variáveis numéricas
  numbers_note: "DP: desvio-padrão."
  quartiles_note: "Q1, Q3: primeiro e terceiro quartis."
  quartiles_sampled: Medianas e quartis vêm de uma amostra aleatória das linhas.
  categories: Variáveis categóricas
  count: n (%)
  more_levels: "mais {count} {count:|nível|níveis}"
  split: "Variáveis por {by}"
  split_note: Cada nível mostra seu número de linhas e sua porcentagem entre as linhas sem valor ausente.
  overall: Geral
  mean_sd: Média (DP)
  mean_sd_cell: "{mean} ({sd})"
  median_quartiles: "Mediana (Q1;\_Q3)"
  median_quartiles_cell: "{median} ({q1};\_{q3})"

overview:
  caption: "{response} em função de cada uma das outras variáveis, sem ajuste pelas demais"
  trend: As curvas cor de laranja seguem a média local.
  boxes: Cada caixa abrange a metade central dos valores, com um traço na mediana.
  proportions: "Os pontos são proporções observadas, com intervalos de {level}. As variáveis numéricas são divididas em faixas."
  omitted: "Há mais {count} {count:|variável|variáveis} sem gráfico."

correlations:
  caption: Correlações entre as variáveis numéricas
  subtitle: r de Pearson. Preditores com r perto de 1 ou de −1 trazem quase a mesma informação.

findings:
  rows_dropped:
    title: Linhas excluídas
    text: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}. Os resultados descrevem as linhas completas e podem enganar se as incompletas forem diferentes. Preencha os valores ausentes, se puder; um preditor com muitos deles talvez deva ficar de fora."
    shared: "{rows} de {total} linhas {rows:|foi excluída|foram excluídas} por valores ausentes em {columns:code}. A lista inclui colunas que só outros modelos desta resposta usam, para que todos tenham as mesmas linhas e sejam comparáveis. Os resultados descrevem as linhas completas e podem enganar se as incompletas forem diferentes. Para que cada modelo use todas as linhas que puder, escreva `missing: per_model` em `data`."
  empty_level:
    title: Nível vazio
    text: "Nenhuma linha utilizável tem {levels:code} em `{variable}`, de modo que o modelo nada diz sobre {levels:|esse nível|esses níveis}; a referência é `{reference}`. Se isso for inesperado, confira `data.filter` e os valores ausentes."
  numeric_codes:
    title: Códigos ajustados como reta
    text: "`{variable}` assume apenas os valores {codes} e entrou no modelo como preditor numérico, com uma só inclinação. Se os valores forem códigos de categorias, essa inclinação não tem significado: escreva `factor({variable})` na fórmula."
    lack_of_fit: "`{variable}` abrange {count} valores inteiros e entrou no modelo com uma só inclinação, mas se ajusta claramente melhor como fator ({p_value:p}). Se os valores identificam blocos, grupos ou períodos, a inclinação não tem significado e os testes dos outros termos ficam distorcidos: escreva `factor({variable})` na fórmula."
  new_level:
    title: Nível ausente do ajuste
    text: "{rows} {rows:|linha a prever tem|linhas a prever têm} {levels} em `{variable}`, {count:|nível para o qual|níveis para os quais} o modelo não tem estimativa, e por isso {rows:|fica|ficam} sem previsão. Confira a grafia ou agrupe os níveis raros em `data.derive`."
    holdout: "{rows} {rows:|linha de teste tem|linhas de teste têm} {levels} em `{variable}`, {count:|nível para o qual|níveis para os quais} o modelo não tem estimativa, e por isso {rows:|fica|ficam} fora das medidas de erro. Agrupe os níveis raros em `data.derive` ou escolha outro `data.holdout`."
