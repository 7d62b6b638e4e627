-- CreateTable
CREATE TABLE "Answer" (
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "askId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "detail" TEXT,
    "at" DOUBLE PRECISION NOT NULL,
    "reply" TEXT NOT NULL,

    CONSTRAINT "Answer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ShimRevocation" (
    "name" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "ShimRevocation_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE INDEX "Answer_threadId_at_idx" ON "Answer"("threadId", "at");

-- CreateIndex
CREATE INDEX "Answer_state_at_idx" ON "Answer"("state", "at");

