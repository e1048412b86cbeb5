// The Gecode peer: table constraints, weighted-degree branching and restarts.
//
// Input, all whole numbers:  CELLS DIGITS GROUPS, then LOW HIGH for each cell, then for each group
//   KIND TARGET LENGTH CELL...
//   KIND 0: distinct, with the sum TARGET (0 for any)
//   KIND 1: a table; TARGET is its number of tuples, which follow the cells
// Arguments: the longest run that gets a table (7), and the scale of the restarts (250).
// Output: "sat" and a digit per cell, or "unsat"; then the seconds to build and to search.
#include <gecode/int.hh>
#include <gecode/search.hh>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <map>
#include <memory>
#include <string>

using namespace Gecode;

static int next_number() {
  int number;
  if (!(std::cin >> number)) std::exit(2);
  return number;
}

// Adds every way to complete `tuple` with unused digits that add up to `rest`.
static void add_orders(TupleSet& table, IntArgs& tuple, int at, int used, int rest, int digits) {
  if (at == tuple.size()) {
    if (rest == 0) table.add(tuple);
    return;
  }
  for (int digit = 1; digit <= digits && digit <= rest; digit++)
    if (!(used >> digit & 1)) {
      tuple[at] = digit;
      add_orders(table, tuple, at + 1, used | 1 << digit, rest - digit, digits);
    }
}

class Board : public Space {
 public:
  IntVarArray cells;

  explicit Board(int longest_table) {
    int count = next_number(), digits = next_number(), groups = next_number();
    cells = IntVarArray(*this, count);
    for (int i = 0; i < count; i++) {
      int low = next_number(), high = next_number();
      cells[i] = IntVar(*this, low, high);
    }
    std::map<std::pair<int, int>, TupleSet> tables;  // runs with one clue and length share a table
    while (groups--) {
      int kind = next_number(), target = next_number(), length = next_number();
      IntVarArgs group(length);
      for (int i = 0; i < length; i++) group[i] = cells[next_number()];
      IntArgs tuple(length);
      if (kind == 1) {
        TupleSet table(length);
        while (target--) {
          for (int i = 0; i < length; i++) tuple[i] = next_number();
          table.add(tuple);
        }
        table.finalize();
        extensional(*this, group, table);
      } else if (target == 0) {
        distinct(*this, group, IPL_DOM);
      } else if (length >= digits - 1) {
        // Only one set of digits has this sum, so domain-consistent `distinct` equals the table.
        int missing = digits * (digits + 1) / 2 - target;
        for (int i = 0; i < length; i++) rel(*this, group[i], IRT_NQ, missing);
        distinct(*this, group, IPL_DOM);
        linear(*this, group, IRT_EQ, target);
      } else if (length > longest_table) {
        distinct(*this, group, IPL_DOM);
        linear(*this, group, IRT_EQ, target);
      } else {
        auto key = std::make_pair(length, target);
        if (!tables.count(key)) {
          TupleSet table(length);
          add_orders(table, tuple, 0, 0, target, digits);
          table.finalize();
          tables.emplace(key, table);
        }
        extensional(*this, group, tables.at(key));
      }
    }
    branch(*this, cells, INT_VAR_AFC_SIZE_MAX(0.99), INT_VAL_RND(Rnd(1)));
  }
  Board(Board& other) : Space(other) { cells.update(*this, other.cells); }
  Space* copy() override { return new Board(*this); }
};

int main(int argc, char** argv) {
  if (argc > 1 && std::string(argv[1]) == "--version") {
    std::cout << GECODE_VERSION << '\n';
    return 0;
  }
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  auto start = Clock::now();
  Board board(argc > 1 ? std::atoi(argv[1]) : 7);
  auto built = Clock::now();
  Search::Options options;
  options.cutoff = Search::Cutoff::luby(argc > 2 ? std::atoi(argv[2]) : 250);
  options.nogoods_limit = 128;
  RBS<Board, DFS> search(&board, options);
  std::unique_ptr<Board> answer(search.next());
  auto done = Clock::now();
  std::cout << (answer ? "sat" : "unsat");
  if (answer)
    for (int i = 0; i < answer->cells.size(); i++) std::cout << ' ' << answer->cells[i].val();
  std::cout << '\n' << Seconds(built - start).count() << ' ' << Seconds(done - built).count() << '\n';
}
