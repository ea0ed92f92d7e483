groups:
  lead: "A análise foi feita em separado para cada valor de {by}, o que dá {count} {count:|grupo|grupos}."
  failed: "A análise falhou em {count} deles."
  warned: "{count} {count:|grupo tem|grupos têm} algum alerta ou verificação não atendida."
  clean: Nenhum grupo ajustado tem alerta.
  check: "A verificação `{check}` não foi atendida em {count} {count:|grupo|grupos}: {groups}."
  in_group: "Em {group}, {values}"
  caption: "Ajuste em cada grupo de {by}"
  model: "`{model}` é {kind}, com a fórmula `{formula}`."
  selected: "`{model}` é {kind} cujos termos foram selecionados em cada grupo; um coeficiente só aparece nos grupos que mantiveram o seu termo."
  plot: "Coeficientes de {model} por {by}, com intervalos de confiança de {level}"
  sorted: "{count} grupos, na ordem de suas estimativas."
  thinned: "{count} grupos, por estimativa; só alguns intervalos aparecem."
  first_coefficients: "Só aparecem os primeiros {shown} coeficientes."
  estimates: "Estimativas de {model} por {by}"
  numbers: "As estimativas de `{model}` em tabela"
  all: Todos os grupos
  first: "Só os primeiros {shown} dos {count} grupos aparecem aqui; `results.json` traz todos."
  details: Testes, figuras e outros modelos
  named: "{by} {level}"
  described: "Sobre `{model}`:"

changes:
  titles:
    terms: Outros termos selecionados
    best: Outro modelo é o melhor
    sign: Um sinal se inverteu
    clear: Um efeito ficou claro
    unclear: Um efeito deixou de ser claro
    model_gone: Um modelo desapareceu
    group_gone: Um grupo desapareceu
    check: Uma verificação mudou
    warning: Novo alerta
  left: "`{subject}` não tem mais {terms:code}."
  came: "`{subject}` agora tem {terms:code}."
  best: "Em `{subject}`, o melhor modelo era `{old}` e agora é `{new}`."
  sign: "`{subject}` passou de {old} a {new}, e seu intervalo exclui o zero nas duas execuções."
  clear: "`{subject}` passou de {old} a {new}, mudança maior do que se esperaria por acaso, e seu intervalo agora exclui o zero."
  unclear: "`{subject}` passou de {old} a {new}, mudança maior do que se esperaria por acaso, e seu intervalo agora inclui o zero."
  model_gone: "A execução de referência tem o modelo `{subject}`, e esta não tem."
  group_gone: "A execução de referência tem o grupo `{subject}`, e esta não tem."
  reference: "O nível de referência de `{subject}` era `{old}` e agora é `{new}`. Os coeficientes que dependem dele não foram comparados."
  event: "O desfecho de `{subject}` tomado como evento era `{old}` e agora é `{new}`; por isso, os coeficientes não foram comparados."
  passes: "A verificação `{subject}` não era atendida e agora é."
  fails: "A verificação `{subject}` era atendida e deixou de ser."
  more: "Mais {count} {count:|conclusão mudou|conclusões mudaram}; `lmreport diff` dá a lista."
  none_title: Nenhuma conclusão mudou
  none: Os termos selecionados, os melhores modelos, o sentido dos efeitos claros e as verificações são os mesmos da execução de referência, e não há alerta novo.
  spec_changed: A especificação mudou desde a execução de referência.
  spec_same: A especificação é a mesma da execução de referência.
  data_changed: "Os dados mudaram: eram {old} linhas e agora são {new}."
  data_same: Os dados são os mesmos.
  versions: "Os programas mudaram: {items}."
  added: "Novidades desta execução: {items:code}."
  shifts: Os coeficientes que mais mudaram
  shifts_note: "A tabela mostra as {shown} maiores de {count} mudanças, medidas em erros-padrão da execução de referência. As maiores que 1 estão em negrito."
  components_note: "`sd()` e `cor()` são os desvios-padrão e as correlações dos efeitos aleatórios. Eles não têm erro-padrão."
  no_shifts: Nenhum coeficiente mudou.

formats:
  sqlite: uma consulta no SQLite
  postgresql: uma consulta no PostgreSQL

methods:
  query: Consulta

fleet:
  title: Relatórios
  lead: "{passed} de {count} {count:|especificação|especificações} {passed:|passou|passaram}."
  spec: Especificação
  outcome: Resultado
  changed: Conclusões alteradas
  files: Arquivos
  passed: Passou
  failed: Falhou
  unusable: Não gerado
  crashed: Não gerado, por um defeito do lmreport
  check: "A verificação `{check}` não foi atendida."
  groups: "{groups:|Grupo|Grupos}: {groups:code}."
  cell: "Os dados têm um problema em `{place}`. O log da execução traz a causa."

findings:
  group_failed:
    title: Grupo não ajustado
    text: "Não foi possível ajustar o grupo `{group}` ({reason}), que fica sem resultados; os outros grupos não são afetados. Simplifique o modelo ou exclua o grupo com `data.filter`."
    few_rows: "O grupo `{group}` não tem linhas utilizáveis suficientes para ajustar `{subject}` e fica sem resultados; os outros grupos não são afetados. Simplifique o modelo ou exclua o grupo com `data.filter`."
    constant: "No grupo `{group}`, `{subject}` não varia entre as linhas utilizáveis, e o grupo fica sem resultados; os outros grupos não são afetados. Simplifique o modelo ou exclua o grupo com `data.filter`."
  no_baseline:
    title: Sem execução de referência
    text: "O arquivo de referência `{file}` ainda não existe: nada foi comparado com ele, e {checks} {checks:|verificação foi ignorada|verificações foram ignoradas}. Copie o `results.json` desta execução para esse caminho, para uso na próxima."
    first: "Esta é a primeira execução em sua pasta: nada foi comparado, e {checks} {checks:|verificação foi ignorada|verificações foram ignoradas}. A próxima execução será comparada com esta."
    misplaced: "O arquivo de referência `{file}` não foi encontrado: nada foi comparado com ele, e {checks} {checks:|verificação foi ignorada|verificações foram ignoradas}. Confira o caminho dado a `--baseline`, ou ponha ali um `results.json` anterior."
    unnamed: "Nenhuma referência foi indicada, e {checks} {checks:|verificação que depende dela foi ignorada|verificações que dependem dela foram ignoradas}. Para {checks:|aplicá-la|aplicá-las}, execute com `--baseline` e um `results.json` anterior."
