offsets:
  exposure: "O offset {offsets:code} é uma exposição, e as estimativas são por unidade de exposição."
  added: "O offset {offsets:code} entra no modelo com coeficiente fixado em 1."
  shared: "O offset também varia com {columns}, e os coeficientes desta tabela são só parte de {columns:|seu efeito|seus efeitos}."
  per_unit: "As estimativas são por unidade de exposição, isto é, com o offset {offsets:code} igual a zero."
  held: "As estimativas incluem o offset {offsets:code}. As suas variáveis são fixadas nas médias, a menos que apareçam aqui."
  own: "Cada previsão inclui o offset de sua própria linha, {offsets:code}."
  beyond: "{text}, além do offset"
