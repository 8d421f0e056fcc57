CFLAGS = -std=c99 -O2 -g -Wall -Wextra -pedantic

all: planner

planner: planner.c given.c given.h
	$(CC) $(CFLAGS) -o planner planner.c given.c

clean:
	rm -f planner planner.exe

.PHONY: all clean
