-- A catalogue is loaded on purpose. Then a history grows, to a third of its size.
-- Cause: Entry|AfterLoading.hs
import Data.List (foldl')
import qualified Data.IntMap.Strict as IntMap
import Work

data History = Start | Entry !Int !History

size :: History -> Int
size = go 0 where go n Start = n
                  go n (Entry _ rest) = n `seq` go (n + 1) rest

main :: IO ()
main = do
  let catalogue = IntMap.fromList [(i, work 4 i) | i <- [0 .. 149999]]
      serve history i = Entry (work 35 i + catalogue IntMap.! (hash i `mod` 150000)) history
  print (IntMap.size catalogue)
  print (size (foldl' serve Start [1 .. 150000]) + IntMap.size catalogue)
