-- CreateTable
CREATE TABLE "Answer" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "threadId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "askId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "detail" TEXT,
    "at" REAL NOT NULL,
    "reply" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "ShimRevocation" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "at" REAL NOT NULL
);

-- CreateIndex
CREATE INDEX "Answer_threadId_at_idx" ON "Answer"("threadId", "at");

-- CreateIndex
CREATE INDEX "Answer_state_at_idx" ON "Answer"("state", "at");

