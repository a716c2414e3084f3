// A typical contest template: a problem uses a small part of it.
#pragma GCC optimize("O3,unroll-loops")
#pragma GCC optimize("inline")
#define _USE_MATH_DEFINES
#include <bits/stdc++.h>
#include <unistd.h>
using namespace std;

#define all(x) (x).begin(), (x).end()
#define rep(i, n) for (int i = 0; i < int(n); i++)
using ll = long long;
using pii = pair<int, int>;
template <class T> using min_heap = priority_queue<T, vector<T>, greater<T>>;
constexpr ll INF = 4e18, MOD = 1'000'000'007;

template <class T> bool chmin(T& a, const T& b) { return b < a ? a = b, true : false; }
template <class T> bool chmax(T& a, const T& b) { return a < b ? a = b, true : false; }
template <class T> istream& operator>>(istream& in, vector<T>& items) {
    for (auto& item : items) in >> item;
    return in;
}

struct Mod {
    ll value;
    Mod(ll n = 0) : value((n % MOD + MOD) % MOD) {}
    Mod operator+(Mod other) const { return value + other.value; }
    Mod operator-(Mod other) const { return value - other.value; }
    Mod operator*(Mod other) const { return value * other.value; }
    Mod power(ll exponent) const {
        Mod result = 1, base = *this;
        for (; exponent; exponent /= 2, base = base * base) {
            if (exponent % 2) result = result * base;
        }
        return result;
    }
    Mod operator/(Mod other) const { return *this * other.power(MOD - 2); }
};

struct Groups {
    vector<int> above, sizes;
    explicit Groups(int n) : above(n), sizes(n, 1) { iota(all(above), 0); }
    int root(int x) { return above[x] == x ? x : above[x] = root(above[x]); }
    bool join(int a, int b) {
        a = root(a), b = root(b);
        if (a == b) return false;
        if (sizes[a] < sizes[b]) swap(a, b);
        above[b] = a;
        sizes[a] += sizes[b];
        return true;
    }
};

template <class T> struct Fenwick {
    vector<T> sums;
    explicit Fenwick(int n) : sums(n + 1) {}
    void add(int at, T amount) {
        for (at++; at < int(sums.size()); at += at & -at) sums[at] += amount;
    }
    T before(int end) const {
        T total{};
        for (; end; end -= end & -end) total += sums[end];
        return total;
    }
};

template <class T, class Merge> struct Segments {
    int n;
    T neutral;
    Merge merge;
    vector<T> nodes;
    Segments(int n, T neutral, Merge merge)
        : n(n), neutral(neutral), merge(merge), nodes(2 * n, neutral) {}
    void set(int at, T value) {
        for (nodes[at += n] = value; at /= 2;) nodes[at] = merge(nodes[2 * at], nodes[2 * at + 1]);
    }
    T between(int from, int to) const {
        T left = neutral, right = neutral;
        for (from += n, to += n; from < to; from /= 2, to /= 2) {
            if (from % 2) left = merge(left, nodes[from++]);
            if (to % 2) right = merge(nodes[--to], right);
        }
        return merge(left, right);
    }
};

struct Graph {
    vector<vector<pair<int, ll>>> edges;
    explicit Graph(int n) : edges(n) {}
    void connect(int from, int to, ll cost) { edges[from].emplace_back(to, cost); }
    vector<ll> distances(int start) const {
        vector<ll> best(edges.size(), INF);
        min_heap<pair<ll, int>> heap;
        heap.emplace(best[start] = 0, start);
        while (!heap.empty()) {
            auto [far, from] = heap.top();
            heap.pop();
            if (far > best[from]) continue;
            for (auto [to, cost] : edges[from]) {
                if (chmin(best[to], far + cost)) heap.emplace(best[to], to);
            }
        }
        return best;
    }
    vector<int> topological() const {
        vector<int> waiting(edges.size()), order;
        for (auto& leaving : edges) {
            for (auto& edge : leaving) waiting[edge.first]++;
        }
        rep(node, edges.size()) if (!waiting[node]) order.push_back(node);
        rep(done, order.size()) {
            for (auto& edge : edges[order[done]]) {
                if (!--waiting[edge.first]) order.push_back(edge.first);
            }
        }
        return order;
    }
};

struct Matching {
    vector<vector<int>> likes;
    vector<int> partner, seen;
    Matching(int left, int right) : likes(left), partner(right, -1), seen(right, -1) {}
    bool place(int who, int round) {
        for (int other : likes[who]) {
            if (exchange(seen[other], round) == round) continue;
            if (partner[other] < 0 || place(partner[other], round)) return partner[other] = who, true;
        }
        return false;
    }
    int size() {
        int matched = 0;
        rep(who, likes.size()) matched += place(who, who);
        return matched;
    }
};

vector<int> primes_below(int limit) {
    vector<bool> crossed(limit);
    vector<int> primes;
    for (int n = 2; n < limit; n++) {
        if (crossed[n]) continue;
        primes.push_back(n);
        for (ll multiple = ll(n) * n; multiple < limit; multiple += n) crossed[multiple] = true;
    }
    return primes;
}

vector<int> borders(const string& text) {
    vector<int> longest(text.size());
    for (int at = 1, length = 0; at < int(text.size()); at++) {
        while (length && text[at] != text[length]) length = longest[length - 1];
        longest[at] = length += text[at] == text[length];
    }
    return longest;
}

struct Point {
    ll x, y;
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    ll cross(Point other) const { return x * other.y - y * other.x; }
    bool operator<(Point other) const { return tie(x, y) < tie(other.x, other.y); }
};

vector<Point> lower_hull(vector<Point> points) {
    sort(all(points));
    vector<Point> hull;
    for (Point next : points) {
        while (hull.size() > 1 && (hull.back() - hull.end()[-2]).cross(next - hull.back()) <= 0) {
            hull.pop_back();
        }
        hull.push_back(next);
    }
    return hull;
}

template <class T> vector<int> ranks(const vector<T>& values) {
    vector<T> sorted = values;
    sort(all(sorted));
    sorted.erase(unique(all(sorted)), sorted.end());
    vector<int> result;
    for (auto& value : values) result.push_back(lower_bound(all(sorted), value) - sorted.begin());
    return result;
}

void solve() {
    vector<ll> costs(2);
    cin >> costs;
    Graph path(3);
    rep(i, 2) path.connect(i, i + 1, costs[i]);
    cout << path.distances(0)[2] << '\n';
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int tests = 1;
    while (tests--) solve();
}
