// What leaves the site: one file on disk, a SCORM package and the embed, in Chromium and in Firefox.
import { load } from 'bayeskit';
import { unzipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { firefoxPage } from './firefox.js';
import { downloadFrom, eventually, press, textsOf, useSite } from './harness.js';
import {
  answer,
  answered,
  bytesFrom,
  giveName,
  openAsTeacher,
  priorsIn,
  step,
  tableIn,
  tableProblem,
  verdicts,
} from './homework-helpers.js';

const bayes = await load();
const draft = (column) => ({
  title: 'Week 3 </script> & 第三周',
  questions: [
    { generate: { seed: 5, theme: 'categorical' }, perStudent: true, ask: [{ step: 'prior', marks: 2 }] },
    { problem: tableProblem({ columns: [column] }), ask: [{ step: 'likelihood' }, { step: 'product' }] },
  ],
});
const assignment = bayes.createAssignment(draft('Colr'));

const pages = {
  'scorm12.js': readFileSync(createRequire(import.meta.url).resolve('scorm-again/scorm12')),
  'course.html': '<!doctype html><link rel="icon" href="icon.svg"><script src="scorm12.js"></script><body>',
  'embed.html': `<script src="bayes-homework.js"></script>
    <bayes-homework lang="en"><script type="application/json">${JSON.stringify(tableProblem())}</script></bayes-homework>`,
};
const site = useSite(pages);

async function fileOnDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'bayeskit-file-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'week 3.html');
  writeFileSync(file, await bytesFrom(await openAsTeacher(site, assignment), 'Download as one web page'));
  return pathToFileURL(file).href;
}

test('the single file works from disk', async () => {
  const address = await fileOnDisk();
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(address);
  expect(await page.title()).toBe(assignment.title);
  await giveName(page, 'Ada');
  const first = page.locator('.exercise').first();
  await answer(first, await priorsIn(first));
  await press(first, 'Check');
  await page.reload();
  await verdicts(page).toEqual(['Correct', 'Correct']);
  const handedIn = JSON.parse((await downloadFrom(page, 'Download my answers')).text);
  expect(bayes.markClass(assignment, [handedIn]).students).toMatchObject([{ student: 'Ada', score: 4, outOf: 8 }]);
}, 300_000);

test('the single file and the embed work in Firefox', async () => {
  const page = await firefoxPage(site);
  const all = (selector, read) => eventually(() => page.$$eval(`bayes-homework >>> ${selector}`, read));
  const shownVerdicts = () => all('.verdict-sign', (signs) => signs.map((sign) => sign.ariaLabel));
  async function enter(selector, text) {
    await all(selector, (boxes) => boxes.length).toBe(1);
    await page.type(`bayes-homework >>> ${selector}`, text);
    await page.keyboard.press('Enter');
  }
  await page.goto(await fileOnDisk());
  await enter('.name-form input', 'Ada');
  await enter('[aria-label="P(Colr = red | Yes)"]', '2/4');
  await shownVerdicts().toEqual(['Correct']);
  await page.reload();
  await shownVerdicts().toEqual(['Correct']);
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => (blob.text().then((text) => (window.handedIn = text)), '#');
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click('bayes-homework >>> .paper > .card button.primary');
  const handedIn = JSON.parse(await (await page.waitForFunction(() => window.handedIn)).jsonValue());
  expect(bayes.markClass(assignment, [handedIn]).students).toMatchObject([{ student: 'Ada', score: 1 }]);

  await page.goto(`${site.address}embed.html`);
  await enter('[aria-label="P(No)"]', '1/3');
  await enter('[aria-label="P(Yes)"]', '1/3');
  await shownVerdicts().toEqual(['Correct', 'Not right']);
  await all('.step-title .katex', (labels) => labels.length).toBe(14);
}, 300_000);

/** Imports the package as a course system does, by its manifest, and gives the address to launch. */
async function imported(exported, folder) {
  const teacher = await openAsTeacher(site, exported);
  const files = unzipSync(await bytesFrom(teacher, 'Download for Moodle or Blackboard (SCORM)'));
  const manifest = await teacher.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, 'text/xml');
    const resource = parsed.querySelector(`[identifier=${parsed.querySelector('item').getAttribute('identifierref')}]`);
    return {
      version: parsed.querySelector('schemaversion').textContent,
      title: parsed.querySelector('item > title').textContent,
      type: resource.getAttributeNS('http://www.adlnet.org/xsd/adlcp_rootv1p2', 'scormtype'),
      start: resource.getAttribute('href'),
      files: [...resource.children].map((each) => each.getAttribute('href')),
    };
  }, Buffer.from(files['imsmanifest.xml']).toString());
  expect(manifest).toMatchObject({ version: '1.2', title: exported.title, type: 'sco' });
  for (const name of manifest.files) pages[`${folder}/${name}`] = Buffer.from(files[name]);
  return `${folder}/${manifest.start}`;
}

/** One visit under scorm-again, in a fresh browser profile. `leave` gives what the course system keeps. */
async function launch(address, cmi) {
  const page = await site.visit('course.html');
  await page.evaluate(
    ([src, cmi]) => {
      window.API = new window.Scorm12API({ logLevel: 4 });
      window.API.loadFromJSON({ cmi });
      document.body.append(Object.assign(document.createElement('iframe'), { src, width: 1200, height: 800 }));
    },
    [address, cmi],
  );
  const held = () => page.evaluate(() => JSON.parse(JSON.stringify(window.API.cmi)));
  async function leave() {
    await page.evaluate(() => (document.querySelector('iframe').src = 'about:blank'));
    await page.waitForFunction(() => window.API.isTerminated());
    return held();
  }
  return { page, frame: page.frameLocator('iframe'), held, leave };
}

const ADA = { student_id: 's1024', student_name: 'Lovelace, Ada' };

test('a SCORM package knows the student, reports the score, and resumes, also in a revision', async () => {
  const visit = await launch(await imported(assignment, 'first'), { core: ADA });
  const first = visit.frame.locator('.exercise').first();
  const { problem } = bayes.openAssignment(assignment, { student: 's1024' }).questions[0];
  expect(await tableIn(first)).toEqual(problem.table.map(Object.values));
  await visit.frame.getByText('Lovelace, Ada').waitFor();
  expect(await visit.frame.getByLabel('Your name').count()).toBe(0);
  await answer(first, await priorsIn(first));
  // One red among two, with 1 added to each of two colours.
  await answer(visit.frame, { 'P(Colr = red | Yes)': '2/4' });
  await eventually(async () => (await visit.held()).core.score).toEqual({ raw: '62.5', min: '0', max: '100' });
  const { core, suspend_data } = await visit.leave();
  expect(core).toMatchObject({ lesson_status: 'incomplete', exit: 'suspend' });

  const revised = bayes.createAssignment(draft('Colour'), { revises: assignment });
  const next = await launch(await imported(revised, 'second'), { core: { ...ADA, entry: 'resume' }, suspend_data });
  await answered(next.frame).toEqual(['3 of 6 steps answered']);
  expect(await step(next.frame, 'P(Colour = red | Yes)').inputValue()).toBe('2/4');
  await press(next.frame, 'Hand in');
  await next.frame.getByText('Handed in.').waitFor();
  expect((await next.held()).core).toMatchObject({ lesson_status: 'completed', score: { raw: '62.5' } });

  for (const box of await next.frame.locator('.step-row input').all())
    await box.fill(randomBytes(750).toString('base64'));
  await eventually(() => textsOf(next.frame.getByRole('alert'))).toEqual([expect.stringContaining('4,096')]);
  expect((await next.leave()).suspend_data.length).toBeLessThanOrEqual(4096);

  const alone = await site.visit('second/index.html');
  await alone.getByText('no mark will reach it').waitFor();
  await giveName(alone, 'Ada');
}, 300_000);
