offsets:
  exposure: "The offset {offsets:code} is an exposure, so the estimates are per unit of exposure."
  added: "The offset {offsets:code} enters the model with its coefficient fixed at 1."
  shared: "The offset also changes with {columns}, so the coefficients here are only part of {columns:|its|their} effect."
  per_unit: "Estimates are per unit of exposure, that is, where the offset {offsets:code} is zero."
  held: "Estimates include the offset {offsets:code}. Its variables are held at their means, unless they are shown."
  own: "Each prediction includes its own row's offset, {offsets:code}."
  beyond: "{text}, beyond the offset"
