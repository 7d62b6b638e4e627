export { prefetchWorkflow } from './prefetch-workflow.ts';
export { threadWorkflow } from './thread-workflow.ts';
