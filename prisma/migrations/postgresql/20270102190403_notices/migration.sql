-- CreateTable
CREATE TABLE "Notice" (
    "id" TEXT NOT NULL,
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
    "createdAt" DOUBLE PRECISION NOT NULL,
    "retryAt" DOUBLE PRECISION NOT NULL,
    "unsureSince" DOUBLE PRECISION,
    "sentAt" DOUBLE PRECISION,
    "messageId" TEXT,
    "nonce" TEXT,
    "shown" TEXT,
    "dirty" BOOLEAN NOT NULL,

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Presence" (
    "id" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Presence_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Notice_nonce_key" ON "Notice"("nonce");

-- CreateIndex
CREATE INDEX "Notice_state_sentAt_idx" ON "Notice"("state", "sentAt");

-- CreateIndex
CREATE UNIQUE INDEX "Notice_threadId_channel_episode_kind_cause_key" ON "Notice"("threadId", "channel", "episode", "kind", "cause");

