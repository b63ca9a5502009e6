export const curves = (_: string) => ({ x: [0, 1], densities: [[0, 1]], discrete: false });
