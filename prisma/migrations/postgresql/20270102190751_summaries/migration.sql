-- CreateTable
CREATE TABLE "Summary" (
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "summarizer" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "Summary_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "ModelCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Spend" (
    "day" TEXT NOT NULL,
    "usd" DOUBLE PRECISION NOT NULL,
    "calls" INTEGER NOT NULL,

    CONSTRAINT "Spend_pkey" PRIMARY KEY ("day")
);

-- CreateIndex
CREATE INDEX "Summary_threadId_at_idx" ON "Summary"("threadId", "at");

-- CreateIndex
CREATE INDEX "ModelCall_threadId_idx" ON "ModelCall"("threadId");

-- CreateIndex
CREATE INDEX "ModelCall_at_idx" ON "ModelCall"("at");

