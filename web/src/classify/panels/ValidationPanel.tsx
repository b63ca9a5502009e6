export const ValidationPanel = (_: object) => null;
