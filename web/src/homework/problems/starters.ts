// A start for each kind of problem that can be typed in.
import type { Theme } from 'bayeskit';
import type { Form } from '../../estimate/form/form';
import { sheetOf } from '../../grid/sheet';
import { strings } from '../../shared/language';
import { type FormSource, formSource } from './formula';
import { givenSource } from './given';
import type { GeneratedSource, OwnSource } from './source';
import { tableSource } from './table';
import { called } from './themes';

export const generated = (theme: Theme): GeneratedSource => ({
  kind: 'generated',
  theme,
  seed: 2 + Math.floor(Math.random() * 999_998),
});

/** Each is rows parted by `;` and cells by `,`. The last row is the query. */
const tables = strings({
  mushrooms: [
    'Height,Width,Colour,Poisonous;Tall,Slim,Black,Yes;Tall,Wide,White,Yes;Short,Slim,White,Yes;Short,Wide,Black,No;Tall,Slim,White,No;Tall,Slim,Black',
    '高度,粗细,颜色,有毒;高,细,黑,是;高,粗,白,是;矮,细,白,是;矮,粗,黑,否;高,细,白,否;高,细,黑',
  ],
  messages: [
    'Text,Label;win a free prize,Spam;free free offer,Spam;lunch at noon,Ham;a free lunch today,Ham;notes at noon,Ham;free lunch offer',
    '文本,类别;免费 领取 大奖,垃圾;免费 免费 优惠,垃圾;中午 开会,正常;今天 免费 午餐,正常;中午 午餐,正常;免费 午餐 优惠',
  ],
  spam: [
    'Feature,Value,Spam,Ham;Link,yes,0.8,0.1;Greeting,yes,0.3,0.6;yes,no',
    '特征,取值,垃圾,正常;含链接,是,0.8,0.1;有称呼,是,0.3,0.6;是,否',
  ],
});

function parts(text: string) {
  const [names, ...rows] = text.split(';').map((row) => row.split(','));
  const asked = rows.pop()!;
  return { sheet: sheetOf(names, rows), asked, query: Object.fromEntries(asked.entries()) };
}

const fromForm = (kind: FormSource['kind'], form: Partial<Form>) => (): OwnSource => formSource(kind, form);

export const ownKinds = {
  table: {
    ...called(
      ['A table', '表格'],
      ['Type or paste the training rows and a query.', '输入或粘贴训练数据和待分类样本。'],
    ),
    start(): OwnSource {
      const { sheet, query } = parts(tables.mushrooms);
      return tableSource(sheet, { query, smoothing: 'none' });
    },
  },
  documents: {
    ...called(['Documents', '文本'], ['Short texts, each with its class.', '若干短文本及其类别。']),
    start(): OwnSource {
      const { sheet, query } = parts(tables.messages);
      return tableSource(sheet, { query, families: { 0: 'text' }, smoothing: 'laplace', words: 'multinomial' });
    },
  },
  given: {
    ...called(
      ['Given probabilities', '已知概率'],
      ['Priors, likelihoods or densities, and perhaps a loss.', '先验、似然或密度，还可以有损失函数。'],
    ),
    start(): OwnSource {
      const { sheet, asked } = parts(tables.spam);
      const query = Object.fromEntries(sheet[0].cells.map((name, at) => [name, asked[at]]));
      return givenSource(sheet, { priors: { 2: '0.3', 3: '0.7' }, query });
    },
  },
  estimate: {
    ...called(
      ['An estimate from data', '由数据求估计'],
      ['Any family, with or without a prior.', '任选分布，可以带先验。'],
    ),
    start: fromForm('estimate', { prior: 'beta', entry: 'summary' }),
  },
  derivation: {
    ...called(['A derivation', '推导题'], ['Your formulas are marked line by line.', '逐步批改你写出的公式。']),
    start: fromForm('derivation', { model: 'exponential' }),
  },
  density: {
    ...called(['A typed density', '自定义概率密度'], ['The question’s own distribution.', '题目自己给出的分布。']),
    start: fromForm('estimate', { model: 'density' }),
  },
  letters: {
    ...called(
      ['Letters in place of data', '用字母表示的估计量'],
      ['Such as k heads in n tosses under Beta(a, b).', '例如先验为 Beta(a, b)，n 次中有 k 次正面。'],
    ),
    start: fromForm('letters', { prior: 'beta', typed: { 'beta.alpha': 'a', 'beta.beta': 'b' } }),
  },
};
