-- CreateTable
CREATE TABLE "MemoryScope" (
    "scope" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "updatedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "MemoryScope_pkey" PRIMARY KEY ("scope")
);

-- CreateTable
CREATE TABLE "Memory" (
    "scope" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "title" TEXT,
    "text" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "speaker" TEXT,
    "threadId" TEXT,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Memory_pkey" PRIMARY KEY ("scope","seq")
);

-- CreateTable
CREATE TABLE "MemoryRemoval" (
    "scope" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "removedSeq" INTEGER NOT NULL,

    CONSTRAINT "MemoryRemoval_pkey" PRIMARY KEY ("scope","seq")
);

-- CreateTable
CREATE TABLE "MemoryVector" (
    "scope" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "vector" TEXT NOT NULL,

    CONSTRAINT "MemoryVector_pkey" PRIMARY KEY ("scope","model","seq")
);

-- CreateTable
CREATE TABLE "MemoryGiven" (
    "threadId" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "contextEpoch" INTEGER NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "memorySeq" INTEGER NOT NULL,
    "score" DOUBLE PRECISION NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "MemoryGiven_pkey" PRIMARY KEY ("threadId","scope","contextEpoch","fingerprint")
);

-- CreateTable
CREATE TABLE "MemoryPrefetch" (
    "threadId" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "matches" TEXT,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "MemoryPrefetch_pkey" PRIMARY KEY ("threadId","scope")
);

-- CreateTable
CREATE TABLE "MemoryOutcome" (
    "threadId" TEXT NOT NULL,
    "threadUpdatedAt" DOUBLE PRECISION NOT NULL,
    "fingerprint" TEXT NOT NULL,

    CONSTRAINT "MemoryOutcome_pkey" PRIMARY KEY ("threadId")
);

-- CreateIndex
CREATE INDEX "Memory_scope_fingerprint_idx" ON "Memory"("scope", "fingerprint");

-- CreateIndex
CREATE INDEX "Memory_threadId_idx" ON "Memory"("threadId");

-- CreateIndex
CREATE UNIQUE INDEX "Memory_scope_id_key" ON "Memory"("scope", "id");

-- CreateIndex
CREATE INDEX "MemoryVector_scope_seq_idx" ON "MemoryVector"("scope", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "MemoryPrefetch_id_key" ON "MemoryPrefetch"("id");

