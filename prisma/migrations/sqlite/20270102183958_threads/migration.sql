-- CreateTable
CREATE TABLE "Thread" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "source" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "project" TEXT,
    "status" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "statusSince" REAL NOT NULL,
    "revision" INTEGER NOT NULL,
    "appliedRevision" INTEGER NOT NULL,
    "dueAt" REAL,
    "noticeDueAt" REAL,
    "pinned" BOOLEAN NOT NULL,
    "muted" BOOLEAN NOT NULL,
    "archived" BOOLEAN NOT NULL,
    "seenAt" REAL NOT NULL,
    "eventCount" INTEGER NOT NULL,
    "updatedAt" REAL NOT NULL,
    "version" INTEGER NOT NULL,
    "facts" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Event" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "threadId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "storedAt" REAL NOT NULL,
    "body" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Tick" (
    "threadId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("threadId", "revision", "reason", "action")
);

-- CreateTable
CREATE TABLE "Cursor" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "position" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "HealthReport" (
    "part" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "report" TEXT NOT NULL,

    PRIMARY KEY ("part", "name")
);

-- CreateIndex
CREATE INDEX "Thread_updatedAt_id_idx" ON "Thread"("updatedAt", "id");

-- CreateIndex
CREATE INDEX "Thread_status_updatedAt_id_idx" ON "Thread"("status", "updatedAt", "id");

-- CreateIndex
CREATE INDEX "Thread_dueAt_idx" ON "Thread"("dueAt");

-- CreateIndex
CREATE INDEX "Thread_noticeDueAt_idx" ON "Thread"("noticeDueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Event_threadId_seq_key" ON "Event"("threadId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Event_threadId_key_key" ON "Event"("threadId", "key");

-- CreateTable
CREATE TABLE "DeletedThread" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "at" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "SearchDocument" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "threadId" TEXT NOT NULL,
    "heading" TEXT NOT NULL,
    "seq" INTEGER NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "SearchDocument_threadId_key" ON "SearchDocument"("threadId");

-- Not in the schema: the sweep's view of the threads that are behind, and the text index.
CREATE INDEX "Thread_behind_idx" ON "Thread"("id", "revision") WHERE "revision" > "appliedRevision";
CREATE VIRTUAL TABLE "SearchEntry" USING fts5(words, content='', contentless_delete=1, detail=none, tokenize='ascii');
