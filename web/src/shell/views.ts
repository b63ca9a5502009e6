import type { ComponentType } from 'preact';
import { strings } from '../shared/language';
import type { AnyWork } from '../shared/work';

export interface ViewModule {
  View: ComponentType;
  /** The shell restores it, opens links into it, and offers it under "Share" and "Saved work". */
  work: AnyWork;
}

/** By id, in the order of the navigation. A view's code is fetched when it is first shown. */
export const views = {
  classify: () => import('../classify/View'),
  estimate: () => import('../estimate/View'),
  homework: () => import('../homework/View'),
} satisfies Record<string, () => Promise<ViewModule>>;

export type ViewId = keyof typeof views;

export const viewNames: Readonly<Record<ViewId, string>> = strings({
  classify: ['Classify', '分类'],
  estimate: ['Estimate', '参数估计'],
  homework: ['Homework', '作业'],
});
