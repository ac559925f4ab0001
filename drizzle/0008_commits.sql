CREATE UNLOGGED TABLE "commits" (
	"start" bigint PRIMARY KEY NOT NULL,
	"size" bigint NOT NULL,
	"changes" text NOT NULL
);
