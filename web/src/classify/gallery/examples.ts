import type { ColumnFamily } from 'bayeskit';
import penguinsUrl from '../../../../node_modules/vega-datasets/data/penguins.json?url';
import { sheetOf, sheetOfRecords } from '../../grid/sheet';
import { type Pair, language, strings } from '../../shared/language';
import { type ClassifyState, type Conventions, DEFAULT_CONVENTIONS, newState } from '../state';
import tables from './tables.json';

/** Comma-separated lines, with the class last. */
interface Written {
  table: string[];
  query: string;
}

interface Example {
  text: { readonly title: string; readonly about: string };
  load: () => ClassifyState | Promise<ClassifyState>;
}

function written({ table, query }: Written, conventions: Partial<Conventions>, families: ColumnFamily[] = []) {
  const [names, ...rows] = table.map((line) => line.split(','));
  return newState(sheetOf(names, rows), {
    conventions: { ...DEFAULT_CONVENTIONS, ...conventions },
    families: Object.fromEntries(families.entries()),
    query: Object.fromEntries(query.split(',').entries()),
  });
}

const MUSHROOMS: Record<'en' | 'zh', Written> = {
  en: {
    table: [
      'Height,Width,Color,Poisonous',
      'Tall,Slim,White,Yes',
      'Tall,Wide,Black,Yes',
      'Short,Slim,White,Yes',
      'Tall,Wide,White,No',
      'Short,Slim,Black,No',
    ],
    query: 'Tall,Slim,Black',
  },
  zh: {
    table: ['高度,宽度,颜色,有毒', '高,细,白,是', '高,粗,黑,是', '矮,细,白,是', '高,粗,白,否', '矮,细,黑,否'],
    query: '高,细,黑',
  },
};

const PLAIN = { strength: '0' };
const PLAIN_UNBIASED = { strength: '0', variance: 'unbiased' } as const;

async function penguins(): Promise<ClassifyState> {
  const records = (await (await fetch(penguinsUrl)).json()) as { Sex: string | null }[];
  // The data set marks one bird's unknown sex with a full stop.
  const sheet = sheetOfRecords(records.map((bird) => (bird.Sex === '.' ? { ...bird, Sex: null } : bird)));
  return newState(sheet, { target: 0, query: { 1: 'Dream', 2: '42.5', 3: '18.2', 4: '195', 5: '3800' } });
}

const example = <Load extends Example['load']>(title: Pair, about: Pair, load: Load) => ({
  text: strings({ title, about }),
  load,
});

export const examples = {
  mushrooms: example(
    ['Five mushrooms', '五朵蘑菇'],
    [
      'Is a tall, slim, black mushroom poisonous? Change any cell and the working follows.',
      '又高又细的黑蘑菇有毒吗？修改任意单元格，计算过程随之更新。',
    ],
    () => written(MUSHROOMS[language.peek()], PLAIN),
  ),
  tennis: example(
    ['Play tennis', '打网球'],
    ['After Mitchell. Plain counts, without smoothing.', '据 Mitchell《机器学习》。直接计数，不做平滑。'],
    () => written(tables.tennis, PLAIN),
  ),
  computer: example(
    ['Buys a computer', '购买电脑'],
    ['After Han and Kamber. Plain counts, without smoothing.', '据 Han 与 Kamber《数据挖掘》。直接计数，不做平滑。'],
    () => written(tables.computer, PLAIN),
  ),
  lihang: example(
    ['Two features', '两个特征'],
    [
      'After Li Hang. Laplace smoothing, of the class prior too.',
      '据李航《统计学习方法》。拉普拉斯平滑，先验也做平滑。',
    ],
    () => written(tables.lihang, { prior: 'smoothed' }, ['categorical']),
  ),
  watermelon: example(
    ['Watermelons', '西瓜数据集 3.0'],
    [
      'After Zhou Zhihua. Categories beside two Gaussians, with variances over n − 1.',
      '据周志华《机器学习》。离散属性与两个高斯属性，方差除以 n − 1。',
    ],
    () => written(tables.watermelon, PLAIN_UNBIASED),
  ),
  weather: example(
    ['Weather, with numbers', '天气（含数值）'],
    [
      'After Witten and Frank. Gaussian columns, with variances over n − 1.',
      '据 Witten 与 Frank《数据挖掘》。高斯属性，方差除以 n − 1。',
    ],
    () => written(tables.weather, PLAIN_UNBIASED, ['categorical', 'gaussian', 'gaussian']),
  ),
  loan: example(
    ['Tax evasion', '逃税'],
    [
      'After Tan, Steinbach and Kumar. One zero count wipes out a class.',
      '据 Tan、Steinbach 与 Kumar《数据挖掘导论》。一个零计数使整个类别的得分归零。',
    ],
    () => written(tables.loan, PLAIN_UNBIASED, ['categorical', 'categorical', 'gaussian']),
  ),
  cars: example(
    ['Stolen cars', '被盗汽车'],
    ['A well-known course example. The m-estimate, with m = 3.', '常见的课堂例题。m 估计，m = 3。'],
    () => written(tables.cars, { smoothing: 'm', strength: '3' }),
  ),
  people: example(
    ['Height, weight and feet', '身高、体重与脚长'],
    ['After Wikipedia. Three Gaussians, and a density above 1.', '据维基百科。三个高斯属性，其中一个密度大于 1。'],
    () => written(tables.people, PLAIN_UNBIASED, ['gaussian', 'gaussian', 'gaussian']),
  ),
  patients: example(
    ['Six patients', '六位病人'],
    [
      'A widely copied Chinese example. Three classes, two of which score zero.',
      '流传很广的例题。三个类别，其中两个得分为零。',
    ],
    () => written(tables.patients, PLAIN),
  ),
  china: example(
    ['Text: about China?', '文本：是否关于中国'],
    [
      'After Manning, Raghavan and Schütze. Word counts, with Laplace smoothing.',
      '据 Manning 等《信息检索导论》。词频模型，拉普拉斯平滑。',
    ],
    () => written(tables.china, {}, ['text']),
  ),
  reviews: example(
    ['Text: film reviews', '文本：影评'],
    [
      'After Jurafsky and Martin. An unknown word is left out.',
      '据 Jurafsky 与 Martin《语音与语言处理》。未见过的词不参与计算。',
    ],
    () => written(tables.reviews, {}, ['text']),
  ),
  penguins: example(
    ['Palmer penguins', '帕尔默企鹅'],
    [
      '344 real birds, with missing cells. Data by Gorman and Palmer Station LTER (CC0).',
      '344 只企鹅的真实数据，含缺失值。数据来自 Gorman 与 Palmer Station LTER（CC0）。',
    ],
    penguins,
  ),
} satisfies Record<string, Example>;

export const exampleNamed = (id: string | null): Example | undefined =>
  Object.entries(examples).find(([key]) => key === id)?.[1];
