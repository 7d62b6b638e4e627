-- CreateTable
CREATE TABLE "Notice" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "threadId" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "episode" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "detail" TEXT,
    "key" TEXT NOT NULL,
    "digestKey" TEXT,
    "attempts" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL,
    "createdAt" REAL NOT NULL,
    "retryAt" REAL NOT NULL,
    "unsureSince" REAL,
    "sentAt" REAL,
    "messageId" TEXT,
    "nonce" TEXT,
    "shown" TEXT,
    "dirty" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Presence" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "at" REAL NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "Notice_nonce_key" ON "Notice"("nonce");

-- CreateIndex
CREATE INDEX "Notice_state_sentAt_idx" ON "Notice"("state", "sentAt");

-- CreateIndex
CREATE UNIQUE INDEX "Notice_threadId_channel_episode_kind_cause_key" ON "Notice"("threadId", "channel", "episode", "kind", "cause");

