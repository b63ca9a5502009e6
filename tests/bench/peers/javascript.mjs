// The JavaScript peers, by workload, each used as its own documentation shows. They are timed and never believed.
import textBayes from 'bayes';
import { GaussianNB } from 'ml-naivebayes';
import { BayesianClassifier } from 'simple-statistics';
import { inferSchema, initParser } from 'udsv';

function gaussianModel(X, y) {
  const model = new GaussianNB();
  model.train(X, y);
  return model;
}

const fromCsv = {
  'udsv + ml-naivebayes': (bytes) => ({
    fit() {
      const text = new TextDecoder().decode(bytes);
      const rows = initParser(inferSchema(text)).typedArrs(text);
      const labels = rows.map((row) => row.pop());
      return gaussianModel(rows, labels);
    },
  }),
};

export const PEERS = {
  nested: {
    'ml-naivebayes'({ X, y }) {
      const [model, some] = [gaussianModel(X, y), X.slice(0, 20_000)];
      return {
        fit: () => gaussianModel(X, y),
        predict: () => model.predict(X),
        'one row': { run: () => some.forEach((row) => model.predict([row])), calls: some.length },
      };
    },
  },
  objects: {
    'simple-statistics'(rows) {
      // It wants the label apart from the features, which is done off the clock.
      const labels = rows.map(({ label }) => label);
      const items = JSON.parse(JSON.stringify(rows, (key, value) => (key === 'label' ? undefined : value)));
      const fit = () => {
        const model = new BayesianClassifier();
        items.forEach((item, i) => model.train(item, labels[i]));
        return model;
      };
      const model = fit();
      return { fit, predict: () => items.map((item) => model.score(item)) };
    },
  },
  text: {
    async bayes({ text, label }) {
      const fit = async () => {
        const model = textBayes();
        for (let i = 0; i < text.length; i++) await model.learn(text[i], label[i]);
        return model;
      };
      const model = await fit();
      const predict = async () => {
        for (const document of text) await model.categorize(document);
      };
      return { fit, predict };
    },
  },
  csv: fromCsv,
  quoted: fromCsv,
};
