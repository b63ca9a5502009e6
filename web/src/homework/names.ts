/** The names of a class list. A line that is copied from a spreadsheet may have further cells after the name. */
export const namesIn = (list: string) =>
  list
    .split('\n')
    .map((line) => line.trim().split('\t')[0])
    .filter(Boolean);
