-- CreateTable
CREATE TABLE "Summary" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "threadId" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "summarizer" TEXT NOT NULL,
    "body" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "threadId" TEXT NOT NULL,
    "at" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Spend" (
    "day" TEXT NOT NULL PRIMARY KEY,
    "usd" REAL NOT NULL,
    "calls" INTEGER NOT NULL
);

-- CreateIndex
CREATE INDEX "Summary_threadId_at_idx" ON "Summary"("threadId", "at");

-- CreateIndex
CREATE INDEX "ModelCall_threadId_idx" ON "ModelCall"("threadId");

-- CreateIndex
CREATE INDEX "ModelCall_at_idx" ON "ModelCall"("at");

