import { strings } from '../../shared/language';

const pairs = {
  problem: ['Problem', '题目'],
  table: ['The problem’s table', '题目中的表格'],
  row: ['Row', '行号'],
  feature: ['Feature', '特征'],
  working: ['Your working', '你的解答'],
  about: [
    'Type fractions, decimals or expressions such as 3/5 * 2/3.',
    '可以填写分数、小数，或 3/5 * 2/3 这样的算式。',
  ],
  check: ['Check', '检查'],
  checkReading: ['Check that it can be read', '检查能否识别'],
  allRead: ['Every answer can be read.', '所有答案都能识别。'],
  nothing: ['Fill in a step first.', '请先填写至少一步。'],
  score: [
    (score: number, answered: number, all: number) =>
      `${score} of ${answered} right${all > answered ? `, ${all - answered} to go` : ''}`,
    (score: number, answered: number, all: number) =>
      `已答 ${answered} 步，答对 ${score} 步${all > answered ? `，还剩 ${all - answered} 步` : ''}`,
  ],
  correct: ['Correct', '正确'],
  carried: ['Follows from an earlier slip', '沿用了前面的错误'],
  convention: ['Another convention', '另一种约定'],
  wrong: ['Not right', '不正确'],
  unreadable: ['Unreadable', '无法识别'],
  unanswered: ['Not answered', '未作答'],
  hint: ['Hint', '提示'],
  moreHint: ['More', '更多'],
  lastHint: ['Answer', '答案'],
  hideHint: ['Hide', '收起'],
  showSolution: ['Show the solution', '显示解答'],
  hideSolution: ['Hide the solution', '隐藏解答'],
  moreSteps: [(n: number) => `Show more steps (${n} left)`, (n: number) => `显示更多步骤（还有 ${n} 步）`],
  tie: ['A tie', '并列'],
  none: ['None: every score is 0', '无法判断：得分全为 0'],
  question: [(n: number) => `Question ${n}`, (n: number) => `第 ${n} 题`],
  marks: [(n: number) => `${n} ${n === 1 ? 'mark' : 'marks'}`, (n: number) => `${n} 分`],
  student: ['Your name or student number', '姓名或学号'],
  start: ['Start', '开始作答'],
  changeName: ['Change name', '修改姓名'],
  personal: [
    'Each student gets numbers of their own, made from this name. Type it as your teacher asked.',
    '每位同学的题目数据由姓名生成，各不相同。请按老师的要求填写。',
  ],
  named: ['It goes into the file that you hand in.', '它会写入你提交的文件。'],
  answered: [
    (n: number, all: number) => `${n} of ${all} steps answered`,
    (n: number, all: number) => `已作答 ${n} 步，共 ${all} 步`,
  ],
  download: ['Download my answers', '下载我的答案'],
  handIn: [
    'Hand the file to your teacher. Nothing is sent from here.',
    '请把下载的文件交给老师。本页面不会发送任何内容。',
  ],
  nameFirst: ['To hand in, give your name at the top.', '提交前，请先在上方填写姓名。'],
  noProblem: ['Give it a theme attribute, or a problem as JSON.', '请提供 theme 属性，或以 JSON 给出题目。'],
  badHelp: ['The attribute help must be "full", "checks" or "none".', '属性 help 应为“full”、“checks”或“none”。'],
  notSaved: ['This browser is not saving your answers.', '此浏览器无法保存你的答案。'],
} as const;

/** By language, since two elements on one course page may differ. */
export const textsIn = { en: strings(pairs, () => 'en'), zh: strings(pairs, () => 'zh') };
