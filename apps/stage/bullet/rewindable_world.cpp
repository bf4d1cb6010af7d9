#include "stage/bullet/rewindable_world.hpp"

#include "stage/bullet/bytes.hpp"

#include <array>
#include <map>
#include <vector>

namespace gambol::app {
namespace {

bool touch(const btBroadphaseProxy& a, const btBroadphaseProxy& b) {
    return TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax);
}

struct DropParted final : btOverlapCallback {
    bool processOverlap(btBroadphasePair& pair) override { return !touch(*pair.m_pProxy0, *pair.m_pProxy1); }
};

struct AddTouching final : btBroadphaseAabbCallback {
    AddTouching(btOverlappingPairCache& cache, btBroadphaseProxy& body) : pairs(cache), own(body) {}

    bool process(const btBroadphaseProxy* other) override {
        if (other != &own && touch(own, *other)) {
            pairs.addOverlappingPair(&own,
                                     static_cast<btCollisionObject*>(other->m_clientObject)->getBroadphaseHandle());
        }
        return true;
    }

    btOverlappingPairCache& pairs;
    btBroadphaseProxy& own;
};

/// Without compounds, two bodies have one manifold at most.
using BodyPair = std::array<int, 2>;

BodyPair pair_of(const btPersistentManifold& manifold) {
    return {manifold.getBody0()->getWorldArrayIndex(), manifold.getBody1()->getWorldArrayIndex()};
}

} // namespace

RewindableWorld::RewindableWorld() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
    broadphase.m_deferedcollide = true; // It then finds no pairs by itself.
    getDispatchInfo().m_deterministicOverlappingPairs = true;
    setForceUpdateAllAabbs(false);
    // With the usual 10, a stack creeps under a load.
    getSolverInfo().m_numIterations = 40;
}

void RewindableWorld::computeOverlappingPairs() {
    DropParted parted;
    getPairCache()->processAllOverlappingPairs(&parted, &dispatcher);
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        if (!m_nonStaticRigidBodies[index]->isKinematicObject()) {
            AddTouching touching(*getPairCache(), *m_nonStaticRigidBodies[index]->getBroadphaseHandle());
            broadphase.aabbTest(touching.own.m_aabbMin, touching.own.m_aabbMax, touching);
        }
    }
}

std::string RewindableWorld::save_contacts() const {
    std::string saved;
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        for (int point = 0; point < manifold.getNumContacts(); ++point) {
            put_bytes(saved, pair_of(manifold));
            put_bytes(saved, manifold.getContactPoint(point));
        }
    }
    return saved;
}

void RewindableWorld::restore_contacts(std::string_view saved) {
    std::multimap<BodyPair, btManifoldPoint> points;
    while (!saved.empty()) {
        const auto pair = take_bytes<BodyPair>(saved);
        points.emplace(pair, take_bytes<btManifoldPoint>(saved));
    }
    // Only Bullet's own algorithms can make the manifolds, and only for bodies that are awake.
    std::vector<int> states;
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        states.push_back(m_nonStaticRigidBodies[index]->getActivationState());
        m_nonStaticRigidBodies[index]->forceActivationState(ACTIVE_TAG);
    }
    for (const auto& [pair, point] : points) {
        getPairCache()->addOverlappingPair(m_collisionObjects[pair[0]]->getBroadphaseHandle(),
                                           m_collisionObjects[pair[1]]->getBroadphaseHandle());
    }
    dispatcher.dispatchAllCollisionPairs(getPairCache(), getDispatchInfo(), &dispatcher);
    for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
        m_nonStaticRigidBodies[index]->forceActivationState(states[index]);
    }
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        manifold.clearManifold();
        for (auto [point, end] = points.equal_range(pair_of(manifold)); point != end; ++point) {
            manifold.addManifoldPoint(point->second, true);
        }
    }
}

} // namespace gambol::app
