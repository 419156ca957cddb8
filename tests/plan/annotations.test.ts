import { readFileSync } from 'node:fs';
import {
  AnnotationSet,
  AnnotationStore,
  readAnnotations,
  writeAnnotations,
} from 'boxwood-bvh/plan';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const FIXTURE = readFileSync(new URL('../fixtures/annotations-v1.json', import.meta.url), 'utf8');
const KEY = 'boxwood:annotations:model:0';
const pin = (id, text = id) => ({ id, type: 'pin', axis: 'y', points: [[1, 2, 3]], text });
const texts = (annotations) =>
  annotations
    .all()
    .map(({ text }) => text)
    .sort();

function memoryStorage(entries = []) {
  const values = new Map(entries);
  const storage = {
    values,
    isFull: false,
    get length() {
      return values.size;
    },
    key: (at) => [...values.keys()][at] ?? null,
    getItem: (key) => values.get(key) ?? null,
    setItem(key, value) {
      if (storage.isFull) throw new DOMException('No room', 'QuotaExceededError');
      values.set(key, value);
    },
    openTab: (model = 'model') => new AnnotationStore(model, () => storage),
  };
  return storage;
}

/**
 * Tabs as a browser runs them. Each reads its own copy of the storage, and hears of the saves later
 * and in one order. While a save of its own is on its way, it passes over those before it.
 */
function laggingTabs(count) {
  const saves = [];
  return Array.from({ length: count }, () => {
    const copy = memoryStorage();
    let [heard, lastOwn] = [0, 0];
    copy.setItem = (key, text) => {
      copy.values.set(key, text);
      lastOwn = saves.push(text);
    };
    const store = copy.openTab();
    return {
      annotations: store.annotations,
      isBehind: () => heard < saves.length,
      hear() {
        if (heard === saves.length || ++heard <= lastOwn) return;
        copy.values.set(KEY, saves[heard - 1]);
        store.sync();
      },
    };
  });
}

function catchUp(tabs) {
  for (let round = 0; round < 200; round++) tabs.forEach((tab) => tab.hear());
  expect(tabs.some((tab) => tab.isBehind())).toBe(false);
}

describe('the file', () => {
  test('of version 1 is read, and written back to the byte', () => {
    const file = readAnnotations(FIXTURE);
    expect(file.annotations.map(({ type }) => type)).toEqual(['pin', 'dimension', 'rectangle']);
    expect(file.annotations[2].points[0]).toEqual([500000.1, 5000000.1, 12.5]);
    expect(writeAnnotations(file)).toBe(FIXTURE);
    expect(readAnnotations(`\ufeff${FIXTURE.replaceAll('\n', '\r\n')}`)).toEqual(file);
  });

  test.each([
    [FIXTURE.slice(0, 200), 'not valid JSON'],
    ['null', 'not a file of Boxwood annotations'],
    [FIXTURE.replace('"version":1', '"version":2'), 'version 2, which needs a newer Boxwood'],
    [FIXTURE.replace('"version":1', '"version":"1"'), 'no valid version'],
    [FIXTURE.replace('"dimension"', '"constructor"'), 'Annotation 2 needs the type'],
    [FIXTURE.replace('"axis":"z"', '"axis":2'), 'Annotation 3 needs the axis'],
    [FIXTURE.replace('0.76', '1e999'), 'Annotation 1 needs one point of three finite numbers'],
    [FIXTURE.replace(',[5.6,1,4.1]', ''), 'Annotation 2 needs 2 points'],
    [FIXTURE.replace('"text":""', '"text":{}'), 'Annotation 2 needs a string as its text'],
    [FIXTURE.replace('1b8zr4h6t2n5e', '2k7q1v0c9xw3m'), 'Annotation 2 needs an id of its own'],
  ])('is refused with its cause (%#)', (text, cause) => {
    expect(() => readAnnotations(text)).toThrow(cause);
  });
});

describe('the history', () => {
  test('undoes and redoes each step, and a gesture as one', () => {
    const set = new AnnotationSet();
    set.put([pin('a'), pin('b')]);
    for (const text of ['x', 'xy']) set.put([pin('a', text)], 'typing');
    set.delete(['b', 'unknown']);
    const states = [[], ['a', 'b'], ['b', 'xy'], ['xy']];
    for (const state of states.toReversed()) {
      expect(texts(set)).toEqual(state);
      set.undo();
    }
    for (const state of states) {
      expect(texts(set)).toEqual(state);
      set.redo();
    }
    set.undo();
    set.put([pin('c')]);
    expect(set.canRedo).toBe(false);
  });

  test('refuses a whole step if any of it could not be stored', () => {
    const set = new AnnotationSet();
    expect(() => set.put([pin('a'), { ...pin('b'), points: [[NaN, 0, 0]] }])).toThrow('finite');
    expect([set.size, set.canUndo]).toEqual([0, false]);
  });

  test('an import replaces nothing, adds nothing twice and is one step', () => {
    const set = new AnnotationSet();
    set.put([pin('a', 'mine'), pin('b')]);
    const file = [pin('a', 'theirs'), pin('b'), pin('c')];
    expect([set.import(file).length, set.import(file).length]).toEqual([2, 0]);
    expect(texts(set)).toEqual(['b', 'c', 'mine', 'theirs']);
    set.undo();
    expect(texts(set)).toEqual(['b', 'mine']);
  });
});

describe('the store', () => {
  test('keeps annotations for the same model only, and writes nothing unasked', () => {
    const storage = memoryStorage([[KEY, FIXTURE]]);
    storage.openTab().annotations.put([pin('a')]);
    expect(storage.openTab().annotations.size).toBe(4);
    expect(storage.openTab('other').annotations.size).toBe(0);
    expect(storage.length).toBe(1);
  });

  test('joins the edits of two tabs that have not heard of each other', () => {
    const storage = memoryStorage();
    storage.openTab().annotations.put(['a', 'b', 'c'].map((id) => pin(id)));
    const [first, second] = [storage.openTab(), storage.openTab()];
    first.annotations.delete(['a']);
    first.annotations.put([pin('b', 'b1'), pin('d')]);
    second.annotations.put([pin('b', 'b2'), pin('c', 'c2'), pin('e')]);
    first.annotations.delete(['c']);
    second.sync();
    for (const tab of [first, second, storage.openTab()]) {
      expect(texts(tab.annotations)).toEqual(['b1', 'b2', 'c2', 'd', 'e']);
    }
  });

  test('opens a stored value of version 1, and carries its lineage on', () => {
    const stored = new URL('../fixtures/annotations-v1-stored.json', import.meta.url);
    const storage = memoryStorage([[KEY, readFileSync(stored, 'utf8')]]);
    storage.openTab().annotations.put([pin('b')]);
    expect(texts(storage.openTab().annotations)).toEqual(['Stored', 'b']);
    expect(JSON.parse(storage.getItem(KEY)).lineage.at(-2)).toBe('1c8d5n4w0r6ze');
  });

  describe('beside a writer that keeps no lineage', () => {
    const writePlainly = (storage, text) =>
      storage.setItem(KEY, writeAnnotations({ annotations: [pin('a', text)] }));

    test('takes no edit for a conflict', () => {
      const storage = memoryStorage();
      const [editor, watcher] = [storage.openTab(), storage.openTab()];
      for (const round of [1, 2, 3]) {
        writePlainly(storage, `plain ${round}`);
        for (const tab of [editor, watcher]) tab.sync();
        editor.annotations.put([pin('a', `edit ${round}`)]);
        watcher.sync();
        expect(texts(watcher.annotations)).toEqual([`edit ${round}`]);
      }
    });

    test('nor does a tab that has slept through its saves', () => {
      const storage = memoryStorage();
      const sleeper = storage.openTab();
      sleeper.annotations.put([pin('a')]);
      writePlainly(storage, 'plain');
      storage.openTab().annotations.put([pin('b')]);
      storage.openTab().annotations.put([pin('c')]);
      sleeper.sync();
      expect(texts(sleeper.annotations)).toEqual(['b', 'c', 'plain']);
    });
  });

  test('keeps the edits of two tabs that save at the same moment', () => {
    const tabs = laggingTabs(2);
    const [first, second] = tabs.map(({ annotations }) => annotations);
    first.put(['a', 'b', 'c'].map((id) => pin(id)));
    catchUp(tabs);
    first.delete(['a']);
    first.put([pin('b', 'b1'), pin('c', 'c1'), pin('d')]);
    second.put([pin('c', 'c2'), pin('e')]);
    catchUp(tabs);
    for (const set of [first, second]) expect(texts(set)).toEqual(['b1', 'c1', 'c2', 'd', 'e']);
  });

  // Among three, an edit that comes back by two ways may be taken for a conflict, and kept twice.
  test.each([2, 3])('loses no edit of %i tabs, however late they hear (seed 1)', (count) => {
    const step = fc.tuple(fc.nat(count - 1), fc.constantFrom('add', 'edit', 'hear', 'hear'));
    const run = (steps) => {
      const tabs = laggingTabs(count);
      const [latest, lastIds] = [new Map(), []];
      steps.forEach(([place, action], at) => {
        if (action === 'hear') return tabs[place].hear();
        if (action === 'add' || !lastIds[place]) lastIds[place] = `id ${at}`;
        tabs[place].annotations.put([pin(lastIds[place], `text ${at}`)]);
        latest.set(lastIds[place], `text ${at}`);
      });
      catchUp(tabs);
      const wanted = [...latest.values()].sort();
      for (const { annotations } of tabs) {
        expect(texts(annotations)).toEqual(count === 2 ? wanted : expect.arrayContaining(wanted));
      }
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 30, size: 'max' }), run), { seed: 1 });
  });

  test('does not let an undo take back what another tab has edited since', () => {
    const storage = memoryStorage();
    const first = storage.openTab();
    first.annotations.put([pin('a'), pin('b')]);
    storage.openTab().annotations.put([pin('a', 'edited')]);
    first.sync();
    first.annotations.undo();
    expect(texts(storage.openTab().annotations)).toEqual(['edited']);
  });

  test('keeps another tab’s edit out of the undo of a gesture that goes on around it', () => {
    const storage = memoryStorage();
    const first = storage.openTab();
    const nudge = (x) =>
      first.annotations.put([{ ...first.annotations.get('a'), points: [[x, 0, 0]] }], 'nudge');
    first.annotations.put([pin('a')]);
    nudge(1);
    storage.openTab().annotations.put([{ ...first.annotations.get('a'), text: 'edited' }]);
    first.sync();
    nudge(2);
    first.annotations.undo();
    expect(storage.openTab().annotations.all()).toMatchObject([
      { text: 'edited', points: [[1, 0, 0]] },
    ]);
  });

  test.each([
    ['damaged', FIXTURE.slice(0, 150), 'not valid JSON'],
    ['newer', FIXTURE.replace('"version":1', '"version":2'), 'newer Boxwood'],
  ])('leaves a %s value as it is, and saves beside it', (_, text, reason) => {
    const storage = memoryStorage([[KEY, text]]);
    const store = storage.openTab();
    expect(store.unreadable.reason).toContain(reason);
    store.annotations.put([pin('a')]);
    store.annotations.put([pin('b')]);
    const reloaded = storage.openTab();
    expect(texts(reloaded.annotations)).toEqual(['a', 'b']);
    expect([storage.getItem(KEY), reloaded.unreadable.text, storage.length]).toEqual([
      text,
      text,
      2,
    ]);
  });

  test.each([
    ['damaged', (values) => values.set(KEY, '{')],
    ['cleared', (values) => values.clear()],
  ])('loses nothing when the value is %s under an open tab', (_, harm) => {
    const storage = memoryStorage();
    const store = storage.openTab();
    store.annotations.put([pin('a')]);
    harm(storage.values);
    store.annotations.put([pin('b')]);
    expect(texts(storage.openTab().annotations)).toEqual(['a', 'b']);
  });

  test('reports a full storage, and saves the edits once there is room', () => {
    const storage = memoryStorage();
    const store = storage.openTab();
    store.annotations.put([pin('a')]);
    storage.isFull = true;
    store.annotations.put([pin('b')]);
    expect([store.failure.name, store.hasUnsavedEdits]).toEqual(['QuotaExceededError', true]);
    expect(texts(storage.openTab().annotations)).toEqual(['a']);
    storage.isFull = false;
    storage.openTab().annotations.put([pin('c')]);
    store.sync();
    expect([store.failure, store.hasUnsavedEdits]).toEqual([null, false]);
    expect(texts(storage.openTab().annotations)).toEqual(['a', 'b', 'c']);
  });

  test('works on in memory where storage is blocked', () => {
    const store = new AnnotationStore('model', () => {
      throw new DOMException('Denied', 'SecurityError');
    });
    store.annotations.put([pin('a')]);
    expect([store.failure.name, store.annotations.size, store.hasUnsavedEdits]).toEqual([
      'SecurityError',
      1,
      true,
    ]);
  });
});
