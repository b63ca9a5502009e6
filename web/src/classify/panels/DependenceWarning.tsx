export const DependenceWarning = (_: { setup: unknown }) => null;
