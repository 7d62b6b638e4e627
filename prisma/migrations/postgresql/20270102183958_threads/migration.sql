-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Thread" (
    "id" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "project" TEXT,
    "status" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "statusSince" DOUBLE PRECISION NOT NULL,
    "revision" INTEGER NOT NULL,
    "appliedRevision" INTEGER NOT NULL,
    "dueAt" DOUBLE PRECISION,
    "noticeDueAt" DOUBLE PRECISION,
    "pinned" BOOLEAN NOT NULL,
    "muted" BOOLEAN NOT NULL,
    "archived" BOOLEAN NOT NULL,
    "seenAt" DOUBLE PRECISION NOT NULL,
    "eventCount" INTEGER NOT NULL,
    "updatedAt" DOUBLE PRECISION NOT NULL,
    "version" INTEGER NOT NULL,
    "facts" TEXT NOT NULL,

    CONSTRAINT "Thread_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "id" SERIAL NOT NULL,
    "threadId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "storedAt" DOUBLE PRECISION NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tick" (
    "threadId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "Tick_pkey" PRIMARY KEY ("threadId","revision","reason","action")
);

-- CreateTable
CREATE TABLE "Cursor" (
    "id" TEXT NOT NULL,
    "position" TEXT NOT NULL,

    CONSTRAINT "Cursor_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HealthReport" (
    "part" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "report" TEXT NOT NULL,

    CONSTRAINT "HealthReport_pkey" PRIMARY KEY ("part","name")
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
    "at" DOUBLE PRECISION NOT NULL
);

-- CreateTable
CREATE TABLE "SearchDocument" (
    "id" SERIAL NOT NULL PRIMARY KEY,
    "threadId" TEXT NOT NULL,
    "heading" TEXT NOT NULL,
    "seq" INTEGER NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "SearchDocument_threadId_key" ON "SearchDocument"("threadId");

-- Not in the schema: the sweep's view of the threads that are behind, and the text index.
CREATE INDEX "Thread_behind_idx" ON "Thread"("id", "revision") WHERE "revision" > "appliedRevision";
CREATE TABLE "SearchEntry" ("id" BIGINT PRIMARY KEY, "words" TSVECTOR NOT NULL);
CREATE INDEX "SearchEntry_words_idx" ON "SearchEntry" USING GIN ("words");
