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
  marksEach: [
    (marks: number, steps: number) => `${marks} ${marks === 1 ? 'mark' : 'marks'}${steps > 1 ? ' each' : ''}`,
    (marks: number, steps: number) => `${steps > 1 ? '每步 ' : ''}${marks} 分`,
  ],
  keys: ['Symbols', '符号'],
  readAs: ['Read as', '识别为'],
  changeName: ['Change name', '修改姓名'],
  resume: [(name: string) => `Continue as ${name}`, (name: string) => `以 ${name} 的身份继续`],
  sameStudent: ['It is still me: bring my answers along', '仍是我本人：保留已填的答案'],
  otherStudent: [
    'Another name opens that person’s own paper. The answers here are kept.',
    '换一个姓名，打开的是那位同学自己的答卷。当前的答案仍会保留。',
  ],
  cancel: ['Cancel', '取消'],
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
  mayErase: [
    'A browser may erase what it has saved, so download your answers whenever you stop. You can open the file here and go on.',
    '浏览器可能会清除已保存的内容，因此每次停下时都请下载答案。之后可在此打开该文件继续作答。',
  ],
  reopen: ['Open my file', '打开我的答案文件'],
  notAnswers: ['This is not a file of answers downloaded from the assignment.', '这不是从作业页面下载的答案文件。'],
  othersFile: [(name: string) => `This file is ${name}’s.`, (name: string) => `这是 ${name} 的答案文件。`],
  erase: ['Erase my answers', '清除我的答案'],
  eraseForGood: ['Erase them from this browser', '确认从此浏览器中清除'],
  nameFirst: ['To hand in, give your name at the top.', '提交前，请先在上方填写姓名。'],
  changed: [
    'Your teacher has changed this question. The answers that still apply are kept.',
    '老师修改了这道题。仍然适用的答案已保留。',
  ],
  new: ['Your teacher has added this question.', '这是老师新增的题目。'],
  setAside: [
    (n: number) => `${n} earlier ${n === 1 ? 'answer is' : 'answers are'} no longer on this paper`,
    (n: number) => `有 ${n} 个先前的答案已不在这份答卷中`,
  ],
  hasNewer: [
    'This browser holds work of yours on a later version of this assignment. Open the latest link or file from your teacher.',
    '此浏览器中有你在本作业较新版本上的作答。请打开老师最新发来的链接或文件。',
  ],
  finish: ['Hand in', '提交'],
  finished: ['Handed in. You can still change your answers.', '已提交。你仍可以修改答案。'],
  inCourse: [
    'Your answers and your mark go to the course system as you work.',
    '作答时，你的答案和成绩会随时保存到课程平台。',
  ],
  noCourse: [
    'The course system did not answer, so no mark will reach it. Download your answers and hand in the file.',
    '未能连接课程平台，成绩不会被记录。请下载答案并提交该文件。',
  ],
  courseRefused: [
    'The course system did not take your latest work. Download your answers to keep them.',
    '课程平台未能保存你最新的作答。请下载答案以免丢失。',
  ],
  tooLongForCourse: [
    'Your answers no longer fit the 4,096 characters that the course system keeps. Your mark still reaches it, but to go on later you must download your answers and open that file here.',
    '你的答案已超过课程平台可保存的 4,096 个字符。成绩仍会被记录，但若要稍后继续，请先下载答案，届时在此打开该文件。',
  ],
  noProblem: ['Give it a theme attribute, or a problem as JSON.', '请提供 theme 属性，或以 JSON 给出题目。'],
  notJson: ['What it holds is not valid JSON.', '其中的内容不是有效的 JSON。'],
  badHelp: ['The attribute help must be "full", "checks" or "none".', '属性 help 应为“full”、“checks”或“none”。'],
  notSaved: ['This browser is not saving your answers.', '此浏览器无法保存你的答案。'],
} as const;

/** By language, since two elements on one course page may differ. */
export const textsIn = { en: strings(pairs, () => 'en'), zh: strings(pairs, () => 'zh') };

export type Texts = typeof textsIn.en;
