export const UnlabelledPanel = (_: object) => null;
