export const MapPanel = (_: object) => null;
