import { count } from '../shared/format';
import { strings } from '../shared/language';
import { LIMITS } from './sheet';

const [rows, columns, cells] = [LIMITS.rows, LIMITS.columns, LIMITS.cells].map(count);

export const t = strings({
  undo: ['Undo', '撤销'],
  redo: ['Redo', '重做'],
  addColumn: ['Add column', '添加列'],
  removeRow: ['Delete row', '删除行'],
  removeColumn: ['Delete column', '删除列'],
  moveLeft: ['Move the column left', '将此列左移'],
  moveRight: ['Move the column right', '将此列右移'],
  column: ['Column', '列'],
  row: ['Row', '行号'],
  newRow: ['New row', '新的一行'],
  cell: [(name: string, row: number) => `${name}, row ${row}`, (name: string, row: number) => `${name}，第 ${row} 行`],
  columnName: [(n: number) => `Name of column ${n}`, (n: number) => `第 ${n} 列的名称`],
  keys: [
    'Arrow keys move, typing replaces, F2 edits, Escape cancels. After Escape, Tab leaves the table.',
    '方向键移动，直接输入即替换，F2 编辑，Esc 取消。按 Esc 后再按 Tab 可离开表格。',
  ],
  badName: ['Give each column a name of its own.', '请给每一列取一个不重复的名称。'],
  showCell: ['Show the cell', '查看该单元格'],
  tooLarge: [
    `The site holds at most ${rows} rows, ${columns} columns and ${cells} cells. For more, use the bayeskit library.`,
    `网站最多支持 ${rows} 行、${columns} 列、${cells} 个单元格。更大的数据请使用 bayeskit 库。`,
  ],
});
