const USUAL = { mean: 'μ', variance: 'σ²', standardDeviation: 'σ', rate: 'λ', min: 'a', max: 'b' };

/** Gives a parameter's usual letter, or its letter among `others`, or else its name. */
export function symbols(others: Record<string, string> = {}): (parameter: string) => string {
  const letters = new Map(Object.entries({ ...USUAL, ...others }));
  return (parameter) => letters.get(parameter) ?? parameter;
}
