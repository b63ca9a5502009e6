// A table to type into, which is called after its columns once they have names.
import { type Sheet, rowCount, sheetOf } from '../grid/sheet';
import { strings } from '../shared/language';
import { newState } from './state';
import { work } from './work';

const TITLES = ['Empty table', '空白表格'] as const;

const t = strings({
  empty: TITLES,
  feature: ['Feature', '特征'],
  class: ['Class', '类别'],
});

export const blankTitle = (): string => t.empty;

export function openBlank(): void {
  work.open(newState(sheetOf([`${t.feature} 1`, `${t.feature} 2`, t.class], [])), t.empty, { example: true });
}

export const isBlank = (): boolean => work.isUntouched && rowCount(work.state.value.sheet) === 0;

const titleOf = (sheet: Sheet) =>
  sheet
    .map(({ name }) => name)
    .join(' · ')
    .slice(0, 80);

export function setSheet(sheet: Sheet): void {
  if ([...TITLES, titleOf(work.state.peek().sheet)].includes(work.title.peek())) work.rename(titleOf(sheet));
  work.update({ sheet });
}
