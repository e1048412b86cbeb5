// A whole Kakuro program: it reads a clue list, and prints one "x y digit" line for each open cell.
// Try it: g++ -std=c++17 -o program examples/program.cpp
//         kakuro-smt audit --kind kakuro --program ./program

#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <vector>

using Cell = std::pair<int, int>;
struct Run {
    int sum;
    std::vector<Cell> cells;
};

std::vector<Run> runs;
std::map<Cell, int> grid;  // the open cells; 0 is empty

bool can_hold(const Run& run) {
    std::set<int> seen;
    int sum = 0;
    for (Cell cell : run.cells) {
        if (grid[cell] == 0) continue;
        if (!seen.insert(grid[cell]).second) return false;
        sum += grid[cell];
    }
    return seen.size() == run.cells.size() ? sum == run.sum : sum < run.sum;
}

bool search(std::map<Cell, int>::iterator cell) {
    if (cell == grid.end()) return true;
    for (int digit = 1; digit <= 9; digit++) {
        cell->second = digit;
        bool fits = true;
        for (const Run& run : runs) fits = fits && can_hold(run);
        if (fits && search(std::next(cell))) return true;
    }
    cell->second = 0;
    return false;
}

int main(int count, char** arguments) {
    std::ifstream file(arguments[count - 1]);
    int width, height, x, y, sum;
    char direction;
    file >> width >> height;
    for (x = 0; x < width; x++)
        for (y = 0; y < height; y++) grid[{x, y}] = 0;

    std::map<std::pair<Cell, char>, int> clues;
    while (file >> x >> y >> direction >> sum) {
        grid.erase({x, y});
        if (direction != 'x') clues[{{x, y}, direction}] = sum;
    }
    for (auto [place, total] : clues) {
        auto [cell, way] = place;
        int& moving = way == 'h' ? cell.first : cell.second;
        runs.push_back({total, {}});
        for (moving++; grid.count(cell); moving++) runs.back().cells.push_back(cell);
    }

    if (!search(grid.begin())) return 1;
    for (auto [cell, digit] : grid)
        std::cout << cell.first << ' ' << cell.second << ' ' << digit << '\n';
}
