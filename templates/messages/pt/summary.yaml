summary:
  only: "O modelo `{model}` é {kind} para {response}."
  preferred: "O modelo preferido é `{model}`, {kind} para {response}."
  first: Ele é o preferido só por ter sido listado primeiro; nenhuma comparação o põe acima dos outros.
  last: "Ele é preferido a {rivals:code} só por ter sido listado por último. Para escolher o modelo principal, indique-o em `primary`."
  clean_title: Nenhum alerta
  clean: A verificação do ajuste e dos pressupostos deste modelo não encontrou problema sério.
  few_title: Poucas linhas
  few: "Nenhuma verificação gerou alerta, mas, com apenas {df} {df:|grau|graus} de liberdade do resíduo, as verificações detectam pouco, e todas as estimativas são incertas."
  notes: "A seção do modelo traz notas sobre pontos menores: {notes}."
  others: "Outros modelos têm seus próprios alertas: {models}."

tiles:
  r_squared: da variação explicada (R²)
  deviance: do desvio explicado
  no_intercept: "{text}; superestimado, pois o modelo não tem intercepto"
  cross_validated: explicado em linhas novas (validação cruzada)
  sigma: erro típico (DP residual)
  auc: área sob a curva ROC (0,5 é o acaso)
  holdout: "REQM nas linhas de teste ({null} sem preditores)"
  rows: linhas analisadas
  dropped: "linhas analisadas ({count} {count:|incompleta excluída|incompletas excluídas})"

checks:
  failed_title: Verificação não atendida
  failed: "A verificação `{check}` não foi atendida. {values}"
  value: "`{path}` é {value}"
  absent: ausente
  passed_title: "{count} {count:|verificação atendida|verificações atendidas}"
  passed: "{checks:code}."
  build_title: Esta execução falhou
  failed_on: "A execução foi configurada para falhar com estes achados: {findings}."
