export async function prefetchWorkflow(): Promise<void> {}

/** Called by the thread's workflow, to start `prefetchWorkflow` as its child. */
export async function startPrefetch(_threadId: string, _requestId: string): Promise<void> {}
