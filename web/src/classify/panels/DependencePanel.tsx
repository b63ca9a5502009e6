export const DependencePanel = (_: object) => null;
